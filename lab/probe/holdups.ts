import { existsSync, openSync, readSync } from 'node:fs';
import type { Holdup } from './protocol.ts';

/** Less than this is ordinary scheduling. */
const NOTABLE_MS = 2;

/** Returns a function that gives how long a thread has waited for a core since it was last asked. Linux only. */
function queueMeter(schedstat: string): () => number {
  if (!existsSync(schedstat)) return () => 0;
  const file = openSync(schedstat, 'r');
  const buffer = Buffer.alloc(80);
  const read = (): number =>
    Number(buffer.toString('latin1', 0, readSync(file, buffer, 0, buffer.length, 0)).split(' ')[1]) / 1e6;
  let totalMs = read();
  return () => {
    const before = totalMs;
    totalMs = read();
    return totalMs - before;
  };
}

/** Notes when the system held the process up, so that a noisy machine is not blamed on the service. */
export class Holdups {
  readonly #mainQueued = queueMeter('/proc/self/schedstat');
  readonly #ownQueued = queueMeter('/proc/thread-self/schedstat');
  readonly #noted: Holdup[] = [];

  /** `since` is when the probe's timer last fired, and `lateMs` how late it is now. */
  check(since: number, at: number, lateMs: number): void {
    const queuedMs = this.#mainQueued();
    const frozenMs = Math.max(lateMs - this.#ownQueued(), 0);
    if (Math.max(queuedMs, lateMs) >= NOTABLE_MS)
      this.#noted.push({ since, at, queuedMs, lateMs: Math.max(lateMs, 0), frozenMs });
  }

  take(): Holdup[] {
    return this.#noted.splice(0);
  }
}
