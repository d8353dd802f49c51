import { existsSync, openSync, readSync } from 'node:fs';
import type { Holdup } from './protocol.ts';

/** Less than this is ordinary scheduling. */
const NOTABLE_MS = 2;
/** Linux only. Its second field is how long the main thread has waited for a core, in ns. */
const SCHEDSTAT = '/proc/self/schedstat';

/** Notes when the system held the process up, so that a noisy machine is not blamed on the service. */
export class Holdups {
  readonly #file: number | null = existsSync(SCHEDSTAT) ? openSync(SCHEDSTAT, 'r') : null;
  readonly #buffer = Buffer.alloc(80);
  #queuedMs: number = this.#readQueuedMs();
  #noted: Holdup[] = [];

  /** `lateMs` is how late the probe's own timer fired. */
  check(at: number, lateMs: number): void {
    const total = this.#readQueuedMs();
    const queuedMs = total - this.#queuedMs;
    this.#queuedMs = total;
    if (queuedMs >= NOTABLE_MS || lateMs >= NOTABLE_MS)
      this.#noted.push({ at, queuedMs, frozenMs: Math.max(lateMs, 0) });
  }

  take(): Holdup[] {
    return this.#noted.splice(0);
  }

  #readQueuedMs(): number {
    if (this.#file === null) return 0;
    const length = readSync(this.#file, this.#buffer, 0, this.#buffer.length, 0);
    return Number(this.#buffer.toString('latin1', 0, length).split(' ')[1]) / 1e6;
  }
}
