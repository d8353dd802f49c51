import { Worker } from 'node:worker_threads';
import { LabError, messageOf } from '../errors.ts';
import { inPackage } from '../paths.ts';
import type { Command, DriverSetup, Notice, StreamSpec } from './protocol.ts';

/** The lab's handle on a generator thread. It serves trial after trial, so that each finds its code already warm. */
export class Generator {
  /** Every request due in the measured window has ended. */
  drained = false;
  failure: LabError | null = null;
  readonly #worker: Worker;
  #onReplies: (replies: Float64Array) => void = () => {};
  #onAnswer: () => void = () => {};

  constructor(kind: 'closed' | 'paced') {
    this.#worker = new Worker(inPackage('dist/generator.js'), { workerData: kind });
    this.#worker.on('error', (error) => this.#fail(messageOf(error)));
    this.#worker.on('message', (notice: Notice) => {
      if (notice.type === 'replies') {
        this.#onReplies(notice.replies);
        this.drained ||= notice.drained;
      } else if (notice.type === 'refused') this.#fail(notice.message);
      else this.#onAnswer();
    });
  }

  /** Opens the connections, but sends nothing yet. */
  async open(setup: DriverSetup): Promise<void> {
    this.drained = false;
    await this.#ask({ type: 'open', setup });
    if (this.failure) throw this.failure;
  }

  start(at: number, windowEnd: number, onReplies: (replies: Float64Array) => void): void {
    this.#onReplies = onReplies;
    this.#worker.postMessage({ type: 'start', at, windowEnd } satisfies Command);
  }

  /** Requests still unanswered are reported as unfinished. */
  async stop(): Promise<void> {
    await this.#ask({ type: 'stop' });
    this.#onReplies = () => {};
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  async #ask(command: Command): Promise<void> {
    if (this.failure) return;
    await new Promise<void>((resolve) => {
      this.#onAnswer = resolve;
      this.#worker.postMessage(command);
    });
  }

  #fail(message: string): void {
    this.failure = new LabError(`The load generator failed: ${message}`);
    this.#onAnswer();
  }
}

/** Starts each generator when it is first needed. */
export class Generators {
  readonly #started = new Map<string, Generator>();

  for(role: 'load' | 'bystander', spec: StreamSpec): Generator {
    const kind = spec.rate === undefined ? 'closed' : 'paced';
    const known = this.#started.get(`${role} ${kind}`);
    if (known && !known.failure) return known;
    void known?.close();
    const generator = new Generator(kind);
    this.#started.set(`${role} ${kind}`, generator);
    return generator;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#started.values()].map((generator) => generator.close()));
  }
}
