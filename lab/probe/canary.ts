import { randomFill } from 'node:crypto';
import { now } from '../clock.ts';
import type { Batch, CanaryJob } from './protocol.ts';

/** Ten seconds' worth. Past that the pool is stuck, and more would say nothing new. */
const MAX_WAITING = 500;

/**
 * Measures the wait for the thread pool with a job that itself takes microseconds. It runs on the probe's thread: the
 * pool is shared, but the main thread's loop delay stays out of the figure.
 */
export class Canary {
  readonly #waiting = new Set<CanaryJob>();
  readonly #byte = new Uint8Array(1);
  readonly #finished: Batch['canaries'] = [];

  /** Does not wait for the last one, or a long wait would count as a single sample. */
  submit(periodMs: number): void {
    if (this.#waiting.size >= MAX_WAITING) return;
    const job = { submittedAt: now(), periodMs };
    this.#waiting.add(job);
    randomFill(this.#byte, () => {
      this.#waiting.delete(job);
      this.#finished.push({ ...job, finishedAt: now() });
    });
  }

  /** The longest wait of the canaries that have not been taken yet. */
  longestWaitMs(at: number): number {
    const [oldest] = this.#waiting;
    const waits = this.#finished.map(({ submittedAt, finishedAt }) => finishedAt - submittedAt);
    return Math.max(at - (oldest?.submittedAt ?? at), ...waits);
  }

  take(): Pick<Batch, 'canaries' | 'waitingCanaries'> {
    return { canaries: this.#finished.splice(0), waitingCanaries: [...this.#waiting] };
  }
}
