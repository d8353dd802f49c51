import { randomFill } from 'node:crypto';
import { now } from '../clock.ts';

/** Ten seconds' worth. Past that the pool is stuck, and more would say nothing new. */
const MAX_WAITING = 500;

/**
 * Measures the wait for the thread pool with a job that itself takes microseconds. It runs on the probe's thread: the
 * pool is shared, but the main thread's loop delay stays out of the figure.
 */
export class Canary {
  readonly #waiting = new Set<number>();
  readonly #byte = new Uint8Array(1);
  #finished: [number, number][] = [];

  /** Does not wait for the last one, or a long wait would count as a single sample. */
  submit(): void {
    if (this.#waiting.size >= MAX_WAITING) return;
    const submittedAt = now();
    this.#waiting.add(submittedAt);
    randomFill(this.#byte, () => {
      this.#waiting.delete(submittedAt);
      this.#finished.push([submittedAt, now()]);
    });
  }

  get queued(): number {
    return this.#waiting.size;
  }

  take(): { canaries: [number, number][]; waitingCanaries: number[] } {
    const canaries = this.#finished;
    this.#finished = [];
    return { canaries, waitingCanaries: [...this.#waiting] };
  }
}
