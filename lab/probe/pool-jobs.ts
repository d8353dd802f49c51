import * as asyncHooks from 'node:async_hooks';
import { type CallSites, toFrames } from './call-sites.ts';
import type { Send } from './protocol.ts';

const MAX_SITES = 1000;
const NODE_POOL_JOB = /^(FSREQ|FILEHANDLECLOSEREQ|ZLIB|GET(ADDR|NAME)INFOREQWRAP)|REQUEST$/;
const NOT_JOBS = new Set([
  ...Object.keys(asyncHooks.asyncWrapProviders).filter((type) => type.startsWith('HTTP') || !NODE_POOL_JOB.test(type)),
  'Timeout',
  'Immediate',
  'TickObject',
]);

/** Native addons name their own jobs, so a type that is neither Node's nor made in JavaScript counts as one. */
export function isPoolJob(type: string, resource: object): boolean {
  return !NOT_JOBS.has(type) && !(resource instanceof asyncHooks.AsyncResource);
}

/** Numbers the places that submit pool jobs, and tells the lab of each once. */
export class JobSites {
  readonly #ids = new Map<string, number>();
  readonly #send: Send;

  constructor(send: Send) {
    this.#send = send;
  }

  idOf(resource: string, origin: CallSites | null, route: string | null): number {
    const sites = this.#ids.size < MAX_SITES ? origin : null;
    const key = sites ? `${resource} ${route} ${sites.map((site) => site.getPosition())}` : resource;
    let id = this.#ids.get(key);
    if (id === undefined) {
      id = this.#ids.size;
      this.#ids.set(key, id);
      this.#send({ type: 'site', id, resource, route, frames: toFrames(sites ?? []) });
    }
    return id;
  }
}
