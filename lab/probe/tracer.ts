import { AsyncResource, createHook, executionAsyncResource } from 'node:async_hooks';
import { now } from '../clock.ts';
import { type CallSites, captureCallSites, looksLikeUserFile, toFrames } from './call-sites.ts';
import { isPoolJob, JobSites } from './pool-jobs.ts';
import { type Activity, EVENT, type Send } from './protocol.ts';
import { type Requests, routeOf, type Visit } from './requests.ts';
import type { Ring } from './ring.ts';
import type { Context } from './stack.ts';
import { TraceBudget } from './trace-budget.ts';

/** Sampled at random moments, a callback of twice this length is older than this half the time. */
export const LONG_MS = 5;
/** A turn with this many microtasks is a chain for certain. Tracing the rest would only lengthen it. */
const DENSE_CHAIN = 1000;
/** Work that goes on this long after the reply belongs to no request any more. */
const AFTERLIFE_MS = 1000;
const ORIGIN_DEPTH = 40;

const TAG = Symbol('looplab.tag');

interface Tag {
  visit: Visit | null;
  origin: CallSites | null;
  microtask: boolean;
  /** Of a pool job: its site, and when it was submitted. */
  site: number;
  submittedAt: number;
}

type Resource = { [TAG]?: Tag; _repeat?: number };

/**
 * Follows requests through callbacks and promises, to tell whose work a stall is, who scheduled it, and who fills the
 * pool. Async hooks are costly, so they run only after trouble that a stack alone cannot explain, and on a budget.
 */
export class Tracer {
  readonly #budget = new TraceBudget();
  readonly #hook: ReturnType<typeof createHook>;
  readonly #requests: Requests;
  #since: number | null = null;
  #callbackAt = 0;
  /** A turn is one callback from the loop and all the microtasks that follow it. */
  #turnAt = 0;
  #turnMicrotasks = 0;
  #denseChain: Tag | null = null;

  constructor(requests: Requests, ring: Ring, send: Send) {
    this.#requests = requests;
    const sites = new JobSites(send);

    const init = (_id: number, type: string, _trigger: number, resource: Resource): void => {
      const parent = (executionAsyncResource() as Resource)[TAG];
      const visit = resource._repeat ? null : (parent?.visit ?? null);
      const sampled = this.#budget.maySample(type) || this.#turnMicrotasks >= DENSE_CHAIN - 10;
      const stack = sampled ? captureCallSites(init, ORIGIN_DEPTH) : null;
      const origin =
        stack && (stack.some((site) => looksLikeUserFile(site.getFileName())) ? stack : (parent?.origin ?? null));
      const job = isPoolJob(type, resource);
      resource[TAG] = {
        visit,
        origin,
        microtask: type === 'PROMISE' || type === 'TickObject' || resource instanceof AsyncResource,
        site: job ? sites.idOf(type, origin, origin && visit && routeOf(visit)) : -1,
        submittedAt: job ? now() : 0,
      };
    };

    const before = (): void => {
      const tag = (executionAsyncResource() as Resource)[TAG];
      const at = now();
      this.#callbackAt = at;
      if (tag?.microtask) {
        if (++this.#turnMicrotasks < DENSE_CHAIN) return;
        this.#denseChain = tag;
        this.#stop();
        return;
      }
      this.#turnAt = at;
      this.#turnMicrotasks = 0;
      if (!tag || tag.site === -1) return;
      ring.write(EVENT.job, at, tag.submittedAt, tag.site);
      // A zlib stream is one resource that submits a job for each chunk.
      tag.submittedAt = at;
    };

    this.#hook = createHook({ init, before });
  }

  /** Asks for tracing, as when the pool is full. */
  want(): void {
    this.#budget.want(now());
  }

  /** Counts stalled time whose owner the stack did not show. Enough of it starts tracing, there and then. */
  noteUnexplained(stalledMs: number): void {
    const at = now();
    this.#budget.noteUnexplained(at, stalledMs);
    if (!this.#denseChain && this.#budget.allows(at)) this.#start(at);
  }

  onBeat(at: number, gapMs: number): void {
    this.#denseChain = null;
    this.#budget.refill(gapMs);
    if (this.#budget.allows(at)) this.#start(at);
    else this.#stop();
  }

  context(at: number): Context | null {
    if (this.#since === null && !this.#denseChain) return null;
    const tag = this.#denseChain ?? (executionAsyncResource() as Resource)[TAG];
    const visit = tag?.visit;
    const owned = visit && (visit.endedAt === 0 || at - visit.endedAt < AFTERLIFE_MS);
    // Work with no request is background work, unless it may belong to one that began before tracing did.
    const since = this.#since ?? at;
    const untracedRequests = this.#requests.inFlight().some(({ startedAt }) => startedAt < since);
    return {
      origin: toFrames(tag?.origin ?? []),
      route: owned ? routeOf(visit) : null,
      routeIsKnown: Boolean(visit) || !untracedRequests,
      activity: this.#activity(at),
    };
  }

  #activity(at: number): Activity | null {
    if (this.#denseChain) return 'chain';
    if (at - this.#callbackAt >= LONG_MS) return 'long';
    if (this.#callbackAt === this.#since) return null;
    return this.#turnMicrotasks >= 2 && this.#callbackAt - this.#turnAt >= LONG_MS ? 'chain' : 'short';
  }

  #start(at: number): void {
    if (this.#since !== null) return;
    this.#since = this.#callbackAt = this.#turnAt = at;
    this.#turnMicrotasks = 0;
    this.#requests.onStart = (visit) => {
      (executionAsyncResource() as Resource)[TAG] = { visit, origin: null, microtask: false, site: -1, submittedAt: 0 };
    };
    this.#hook.enable();
  }

  #stop(): void {
    if (this.#since === null) return;
    this.#since = null;
    this.#requests.onStart = null;
    this.#hook.disable();
  }
}
