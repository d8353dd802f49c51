import { setTimeout as sleep } from 'node:timers/promises';
import { median } from '../../lab/analysis/metrics.ts';
import { now } from '../../lab/clock.ts';
import type { Exam } from '../exercise.ts';
import { type Client, faultOf, type Reply } from './client.ts';
import { Failure } from './failure.ts';

/** Keeps the audit of a fast service to a few dozen replies. */
const PAUSE_MS = 30;
/** Checking a reply may cost as much as making it, so past the first few, replies are checked for this long. */
const CHECK_MS = 200;
const ALWAYS_CHECKED = 2;

/** Fresh questions asked beside the load, so that a service cannot be right only when idle, or fast only from a cache. */
export class Audit {
  readonly #heavy: Reply[] = [];
  readonly #asides: Reply[] = [];
  #overtimeMs: number | null = null;
  #error: unknown = null;

  /** Never rejects: `verify` reports what went wrong. */
  async run(client: Client, exam: Exam, bystander: string, durationMs: number): Promise<void> {
    const end = now() + durationMs;
    let asking = true;
    const ask = async (): Promise<void> => {
      for (; now() < end; await sleep(PAUSE_MS)) {
        this.#heavy.push(await client.send(exam.heavy()));
        if (exam.aside && now() < end) this.#asides.push(await client.send(exam.aside()));
      }
    };
    const watchOvertime = async (): Promise<void> => {
      for (; asking; await sleep(PAUSE_MS)) {
        if (now() < end || this.#heavy.length > 0) continue;
        const { latencyMs } = await client.send({ path: bystander, fault: () => null });
        this.#overtimeMs = Math.max(this.#overtimeMs ?? 0, latencyMs);
      }
    };
    try {
      await Promise.all([ask().finally(() => (asking = false)), watchOvertime()]);
    } catch (error) {
      this.#error = error;
    }
  }

  /** Where the first reply came only after the measured time: the bystander's longest wait in between. */
  get overtimeMs(): number | null {
    return this.#overtimeMs;
  }

  get medianMs(): number | null {
    return median(this.#heavy.map(({ latencyMs }) => latencyMs));
  }

  /** Runs after the trial, which it would disturb. The fastest replies come first, since skipped work is quick. */
  async verify(): Promise<void> {
    if (this.#error) throw this.#error;
    const check = async (reply: Reply): Promise<void> => {
      const fault = await faultOf(reply);
      if (fault) throw new Failure(reply.status === 200 ? 'wrong' : 'shed', `Under load, ${fault}`);
    };
    const replies = this.#heavy.toSorted((a, b) => a.latencyMs - b.latencyMs);
    const end = now() + CHECK_MS;
    const errors = replies.filter(({ status }) => status !== 200);
    await Promise.all([...errors, ...this.#asides, ...replies.splice(0, ALWAYS_CHECKED)].map(check));
    for (const reply of replies) if (now() < end) await check(reply);
  }
}
