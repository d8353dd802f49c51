import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';
import { now } from '../../lab/clock.ts';
import { messageOf } from '../../lab/errors.ts';
import type { Question } from '../exercise.ts';
import { Failure } from './failure.ts';
import { excerpt } from './questions.ts';

/** How long a reply, or the service's start, is waited for. The slowest starter needs about one second. */
export const PATIENCE_SECONDS = 5;
/** Exercises promise that a change shows within a second. The second one allows for a busy machine. */
const FRESH_MS = 2000;
const POLL_MS = 50;

export interface Reply {
  question: Question;
  status: number;
  body: Buffer;
  latencyMs: number;
}

const methodOf = ({ body }: Question): string => (body === undefined ? 'GET' : 'POST');
export const describe = (question: Question): string => excerpt(`${methodOf(question)} ${question.path}`);

/** What is wrong with a reply, as a sentence, or null. */
export async function faultOf({ question, status, body }: Reply): Promise<string | null> {
  const expected = question.status ?? 200;
  const fault =
    status === expected
      ? await question.fault(body)
      : `the status is ${status}, and should be ${expected}. The reply: ${excerpt(body.toString())}`;
  return fault && `${describe(question)}: ${fault}`;
}

/** The grader's own line to the service. Unlike the load, it keeps the replies. */
export class Client {
  readonly #pool: Pool;
  readonly #signal: AbortSignal;

  constructor(origin: string, signal: AbortSignal) {
    this.#pool = new Pool(origin);
    this.#signal = signal;
  }

  async send(question: Question): Promise<Reply> {
    const { path, headers, body } = question;
    const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
    const signal = AbortSignal.any([this.#signal, timeout]);
    const sentAt = now();
    try {
      const reply = await this.#pool.request({ method: methodOf(question), path, headers, body, signal });
      const bytes = Buffer.from(await reply.body.arrayBuffer());
      return { question, status: reply.statusCode, body: bytes, latencyMs: now() - sentAt };
    } catch (error) {
      this.#signal.throwIfAborted();
      throw timeout.aborted
        ? new Failure('stuck', `${describe(question)} got no complete reply within ${PATIENCE_SECONDS} s.`)
        : new Failure('shed', `${describe(question)} lost its connection (${messageOf(error)}).`);
    }
  }

  /** Asks each question in turn, and fails at the first wrong answer. */
  async ask(...questions: Question[]): Promise<void> {
    for (const question of questions) {
      const fault = await faultOf(await this.send(question));
      if (fault) throw new Failure('wrong', fault);
    }
  }

  /** For data that has just changed. A cache gets a moment to notice. */
  async askUntilFresh(question: Question, change: string): Promise<void> {
    for (const deadline = now() + FRESH_MS; ; await sleep(POLL_MS)) {
      const last = now() > deadline;
      const fault = await faultOf(await this.send(question));
      if (!fault) return;
      if (last) throw new Failure('wrong', `The answer is stale. ${FRESH_MS / 1000} s after ${change}, ${fault}`);
    }
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}
