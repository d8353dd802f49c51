import type { Batch, CanaryJob } from '../probe/protocol.ts';
import type { Packed } from '../run/record.ts';
import { Buckets } from './buckets.ts';
import { COARSE, Histogram } from './histogram.ts';
import { contains, type Span } from './span.ts';

const DEFAULT_THREADS = 4;
const MAX_THREADS = 1024;
/** A job that ends within this time of being submitted met no queue and caused none. */
export const QUICK_JOB_MS = 2;

/** The size that libuv makes of UV_THREADPOOL_SIZE: it reads it with atoi into an unsigned number. */
export function poolSize(setting: string | null): number {
  if (setting === null) return DEFAULT_THREADS;
  const size = Number.parseInt(setting, 10) || 1;
  return size < 0 ? MAX_THREADS : Math.min(size, MAX_THREADS);
}

/** How long the probe's canary jobs waited for the thread pool. */
export class PoolWait {
  readonly wait = new Histogram();
  /** The time in which a new job had to queue. */
  fullMs = 0;
  readonly #window: Span;
  readonly #buckets: Buckets<Histogram>;
  #waiting: CanaryJob[] = [];

  constructor(window: Span) {
    this.#window = window;
    this.#buckets = new Buckets(window, () => new Histogram(COARSE));
  }

  /** Whether every canary of the window has come back. */
  get settled(): boolean {
    return this.#waiting.every(({ submittedAt }) => submittedAt >= this.#window.end);
  }

  add({ canaries, waitingCanaries, holdups }: Pick<Batch, 'canaries' | 'waitingCanaries' | 'holdups'>): void {
    this.#waiting = waitingCanaries;
    for (const { submittedAt, finishedAt, periodMs } of canaries) {
      if (!contains(this.#window, submittedAt)) continue;
      // A probe that was itself held up sees the job end late, which is no fault of the pool.
      const holdup = holdups.find(({ at }) => at > submittedAt && Math.abs(finishedAt - at) < 2);
      this.#add(finishedAt, Math.max(finishedAt - submittedAt - (holdup?.lateMs ?? 0), 0), periodMs);
    }
  }

  /** Canaries that never came back enter at their age. */
  finish(knownUntil: number): void {
    for (const { submittedAt, periodMs } of this.#waiting.splice(0)) {
      if (contains(this.#window, submittedAt)) this.#add(knownUntil, knownUntil - submittedAt, periodMs);
    }
  }

  slice(bucket: Span): Packed | null {
    const wait = this.#buckets.take(bucket);
    // A pool so full that nothing came back must not leave a hole.
    const oldest = this.#waiting[0]?.submittedAt;
    if (wait.count === 0 && oldest < bucket.start) wait.add(bucket.end - oldest);
    return wait.pack();
  }

  #add(finishedAt: number, waitMs: number, periodMs: number): void {
    this.wait.add(waitMs, periodMs);
    if (waitMs > QUICK_JOB_MS) this.fullMs += periodMs;
    this.#buckets.at(finishedAt).add(waitMs);
  }
}
