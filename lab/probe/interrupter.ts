import { Session } from 'node:inspector';
import { now } from '../clock.ts';
import { type Send, STACK_HOOK, STALL_MS } from './protocol.ts';

const EXPRESSION = `process[Symbol.for(${JSON.stringify(STACK_HOOK)})]()`;
const [FREE, CONNECTED, EXITING] = [0, 1, 2];

/** Interrupts the main thread for its stack, and only while it is stalled: a healthy loop pays nothing. */
export class Interrupter {
  readonly #state: Int32Array;
  readonly #send: Send;
  #session: Session | null = null;
  #asking = false;
  #nextAt = 0;

  /** The main thread sets `state` to EXITING at exit, and waits for the session to close. */
  constructor(state: Int32Array, send: Send) {
    this.#state = state;
    this.#send = send;
  }

  check(at: number, gapMs: number): void {
    const stalled = gapMs >= STALL_MS / 2;
    if (Atomics.load(this.#state, 0) === EXITING || (!stalled && !this.#asking)) this.#disconnect();
    else if (!this.#asking && at >= this.#nextAt) this.#ask(gapMs);
  }

  #ask(gapMs: number): void {
    if (!this.#session) {
      if (Atomics.compareExchange(this.#state, 0, FREE, CONNECTED) !== FREE) return;
      this.#session = new Session();
      this.#session.connectToMainThread();
    }
    const askedAt = now();
    this.#asking = true;
    this.#session.post('Runtime.evaluate', { expression: EXPRESSION, silent: true }, (error, reply) => {
      this.#asking = false;
      // Each interrupt costs the main thread about 0.2 ms. The longer the stall, the fewer it needs.
      this.#nextAt = now() + Math.min(Math.max(gapMs / 10, STALL_MS * 0.75), 200);
      if (!error && typeof reply.result.value === 'string') {
        this.#send({ type: 'stack', askedAt, ...JSON.parse(reply.result.value) });
      }
    });
  }

  #disconnect(): void {
    if (!this.#session) return;
    this.#session.disconnect();
    this.#session = null;
    this.#nextAt = 0;
    Atomics.compareExchange(this.#state, 0, CONNECTED, FREE);
    Atomics.notify(this.#state, 0);
  }
}
