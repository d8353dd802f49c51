import type { Slice, Trial } from '../run/record.ts';
import { Buckets } from './buckets.ts';
import { COARSE, Histogram } from './histogram.ts';
import { contains, type Span } from './span.ts';

/** Requests as the server timed them: from parsing the head to the end of the reply, so with no queueing. */
export class ServerStats {
  readonly #window: Span;
  readonly #latency = new Histogram();
  readonly #buckets: Buckets<{ routes: Map<string, Histogram>; failed: number }>;
  #failed = 0;

  constructor(window: Span) {
    this.#window = window;
    this.#buckets = new Buckets(window, () => ({ routes: new Map(), failed: 0 }));
  }

  add(endedAt: number, durationMs: number, route: string, status: number): void {
    if (!contains(this.#window, endedAt)) return;
    const bucket = this.#buckets.at(endedAt);
    let latency = bucket.routes.get(route);
    if (!latency) {
      latency = new Histogram(COARSE);
      bucket.routes.set(route, latency);
    }
    latency.add(durationMs);
    this.#latency.add(durationMs);
    if (status < 400) return;
    bucket.failed++;
    this.#failed++;
  }

  slice(bucket: Span): Pick<Slice, 'serverLatency' | 'serverFailed'> {
    const { routes, failed } = this.#buckets.take(bucket);
    const packed = [...routes].map(([route, latency]) => [route, latency.pack()]);
    return { serverLatency: Object.fromEntries(packed), serverFailed: failed };
  }

  summary(): Trial['server'] {
    return { requests: this.#latency.count, failed: this.#failed, latencyMs: this.#latency.percentiles() };
  }
}
