import type { Message } from '../../probe/protocol.ts';
import { QUICK_JOB_MS } from '../pool.ts';
import { Tally } from '../tally.ts';
import type { Court } from './blame.ts';
import type { CodeFrame } from './code.ts';
import { placeOf, viaOf } from './place.ts';

type Site = Extract<Message, { type: 'site' }>;

const LOOKUP = /^GET(ADDR|NAME)INFO/;
const KINDS: [RegExp, string][] = [
  [/^(FSREQ|FILEHANDLE)/, 'fs'],
  [LOOKUP, 'dns.lookup'],
  [/^ZLIB$/, 'zlib'],
  [/^PBKDF2/, 'pbkdf2'],
  [/^SCRYPT/, 'scrypt'],
  [/^KEY(PAIR)?GEN/, 'key generation'],
  [/^RANDOM/, 'random generation'],
  [/^[A-Z0-9]+REQUEST$/, 'crypto'],
];
const REMEMBERED_JOBS = 256;

const kindOf = (resource: string): string => KINDS.find(([pattern]) => pattern.test(resource))?.[1] ?? resource;

/**
 * Finds which jobs fill one process's pool. A job's latency is no guide, since a trivial one waits as long as a heavy
 * one. But the queue is first in, first out: a job was running from the moment that a later one ended, and a trivial
 * job ends right after the one that freed its thread. Lookups have a queue of their own, where any other job overtakes.
 */
export class PoolJobs {
  readonly #sites = new Map<number, Site>();
  readonly #heldMs = new Tally<number>();
  readonly #ended: { submittedAt: number; endedAt: number; lookup: boolean }[] = [];

  addSite(site: Site): void {
    this.#sites.set(site.id, site);
  }

  renameRoute(from: string, to: string): void {
    for (const site of this.#sites.values()) if (site.route === from) site.route = to;
  }

  addJob(submittedAt: number, endedAt: number, site: number): void {
    const lookup = LOOKUP.test(this.#sites.get(site)?.resource ?? '');
    const overtaker = this.#ended.find((job) => job.submittedAt > submittedAt && (job.lookup || !lookup));
    const runningSince = Math.max((overtaker ?? this.#ended.at(-1))?.endedAt ?? 0, submittedAt);
    if (endedAt - submittedAt > QUICK_JOB_MS) this.#heldMs.add(site, endedAt - runningSince);
    if (this.#ended.push({ submittedAt, endedAt, lookup }) > REMEMBERED_JOBS) this.#ended.shift();
  }

  /** Shares out the time for which the pool was full. Jobs with no stack go to the sampled lines of their kind. */
  blame({ code, lineup }: Court, fullMs: number): void {
    const scale = fullMs / (this.#heldMs.total || 1);
    const jobs = [...this.#heldMs].flatMap(([id, heldMs]) => {
      const ms = heldMs * scale;
      const site = this.#sites.get(id);
      const frames = site?.frames.map((frame) => code.resolve(frame)) ?? [];
      return site ? [{ kind: kindOf(site.resource), route: site.route, place: placeOf(frames, code), ms }] : [];
    });
    const [all, placed] = [new Tally<string>(), new Tally<string>()];
    for (const { kind, place, ms } of jobs) {
      all.add(kind, ms);
      if (place) placed.add(kind, ms);
    }
    for (const { kind, route, place, ms } of jobs) {
      if (!place && placed.of(kind) > 0) continue;
      const frame: CodeFrame = {
        function: `${kind} jobs`,
        file: '',
        line: null,
        startLine: 0,
        owner: { kind: 'builtin' },
      };
      const callee = place?.callee ?? null;
      const call = viaOf(callee);
      const telling = kind === 'fs' || kind === 'crypto' || callee?.owner.kind === 'library';
      const via = call && telling ? `${kind} (${call})` : kind;
      const suspect = lineup.suspect(
        place ?? { frame, named: frame, callee: null, stack: [] },
        via,
        null,
        'threadpool',
      );
      const share = place && ms > 0 ? (ms * all.of(kind)) / placed.of(kind) : ms;
      suspect.ms += share;
      suspect.knownRoutes.add(route, share);
      if (place?.frame.line) suspect.interruptedLines.add(place.frame.line, share);
    }
  }
}
