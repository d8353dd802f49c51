import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { now } from '../clock.ts';
import { inPackage, version } from '../paths.ts';
import type { Point } from './instruments.ts';

/** About a megabyte at most, which any receiver takes. */
export const BATCH_POINTS = 2000;
/** Some minutes of a usual run. Past this, the oldest are dropped. */
const QUEUE_POINTS = 20_000;

export interface ExporterSetup {
  url: string;
  version: string;
}

export type Notice = { type: 'idle'; failure: string | null } | { type: 'unreachable'; reason: string };

/** Sends points in order, one request at a time. No call throws, and only `open` and `drain` wait. */
export class Exporter {
  readonly #worker: Worker;
  readonly #onFailure: (reason: string) => void;
  #queue: Point[] = [];
  /** When the request under way began, or null with none. */
  #busySince: number | null = now();
  #unreachable = false;

  static async open(url: string, onFailure: (reason: string) => void): Promise<Exporter> {
    const exporter = new Exporter(url, onFailure);
    // Loading the SDK takes CPU, which must not be in a trial.
    await exporter.drain();
    return exporter;
  }

  private constructor(url: string, onFailure: (reason: string) => void) {
    this.#onFailure = onFailure;
    this.#worker = new Worker(inPackage('dist/otlp.cjs'), {
      workerData: { url, version } satisfies ExporterSetup,
      // Headers, certificates, compression and the timeout apply. The SDK's other variables are the service's.
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('OTEL_EXPORTER_OTLP_'))),
    });
    this.#worker.on('error', ({ message }) => this.#notice({ type: 'unreachable', reason: message }));
    this.#worker.on('message', (notice: Notice) => this.#notice(notice));
    // A run that fails before it can close the exporter must still end.
    this.#worker.unref();
  }

  send(points: Point[]): void {
    for (const point of points) this.#queue.push(point);
    if (this.#queue.length > QUEUE_POINTS) {
      this.#queue = this.#queue.slice(-QUEUE_POINTS);
      this.#onFailure('it cannot keep up');
    }
    this.#next();
  }

  /** Waits until all is sent, but not for a receiver that is down or has already taken `patienceMs` over a request. */
  async drain(patienceMs = Number.POSITIVE_INFINITY): Promise<void> {
    const stuck = now() - (this.#busySince ?? now()) > patienceMs;
    for (const deadline = now() + patienceMs; this.#busySince !== null && !this.#unreachable; await sleep(5)) {
      if (stuck || now() > deadline) return this.#onFailure('it did not answer in time');
    }
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  #notice(notice: Notice): void {
    this.#unreachable = notice.type === 'unreachable';
    const reason = notice.type === 'idle' ? notice.failure : notice.reason;
    if (reason !== null) this.#onFailure(reason);
    if (notice.type !== 'idle') return;
    this.#busySince = null;
    this.#next();
  }

  #next(): void {
    if (this.#busySince !== null || this.#queue.length === 0) return;
    this.#busySince = now();
    this.#worker.postMessage(this.#queue.splice(0, BATCH_POINTS));
  }
}
