import { isGood, REPLY_SIZE, RESET, UNFINISHED } from '../load/protocol.ts';
import type { Packed, Stream } from '../run/record.ts';
import { Buckets } from './buckets.ts';
import { COARSE, Histogram, rounded } from './histogram.ts';
import { contains, type Span } from './span.ts';
import { Tally } from './tally.ts';

/** Later than this, a request no longer arrives at an even pace. */
export const LATE_MS = 5;

export interface StreamSlice {
  latency: Packed | null;
  ok: number;
  failed: number;
  unfinished: number;
}

/** Percentiles at even steps on a logarithmic tail axis, as far as `count` samples reach. */
function curveOf(latency: Histogram): Stream['curve'] {
  const curve: Stream['curve'] = [];
  for (let step = 0; 10 ** (step / 10) <= latency.count; step++) {
    const fraction = Number((1 - 10 ** (-step / 10)).toFixed(8));
    curve.push([fraction, rounded(latency.percentile(fraction) as number)]);
  }
  return curve;
}

/** The client's side of one stream of requests. */
export class StreamStats {
  readonly #window: Span;
  readonly #paced: boolean;
  readonly #latency = new Histogram();
  readonly #failures = new Tally<string>();
  readonly #buckets: Buckets<Omit<StreamSlice, 'latency'> & { latency: Histogram }>;
  #ok = 0;
  #okInWindow = 0;
  #unfinished = 0;
  #late = 0;

  constructor(window: Span, paced: boolean) {
    this.#window = window;
    this.#paced = paced;
    this.#buckets = new Buckets(window, () => ({ latency: new Histogram(COARSE), ok: 0, failed: 0, unfinished: 0 }));
  }

  add(replies: Float64Array): void {
    for (let i = 0; i < replies.length; i += REPLY_SIZE)
      this.#add(replies[i], replies[i + 1], replies[i + 2], replies[i + 3]);
  }

  slice(bucket: Span): StreamSlice {
    const state = this.#buckets.take(bucket);
    return { ...state, latency: state.latency.pack() };
  }

  summary(): Stream {
    const failed = this.#failures.total;
    const due = this.#ok + failed + this.#unfinished;
    return {
      ok: this.#ok,
      failed,
      unfinished: this.#unfinished,
      failedShare: due > 0 ? Number(((failed + this.#unfinished) / due).toPrecision(5)) : null,
      okPerSecond: rounded((this.#okInWindow * 1000) / (this.#window.end - this.#window.start)),
      latencyMs: this.#latency.percentiles(),
      curve: curveOf(this.#latency),
      failures: Object.fromEntries(this.#failures),
      lateShare: this.#paced && due > 0 ? Number((this.#late / due).toFixed(5)) : null,
    };
  }

  #add(dueAt: number, endedAt: number, status: number, lateMs: number): void {
    const window = this.#window;
    if (endedAt < window.start || dueAt >= window.end) return;
    const bucket = this.#buckets.at(endedAt);
    if (isGood(status) && contains(window, endedAt)) {
      this.#okInWindow++;
      bucket.ok++;
    }
    // A connection that hangs from the warm-up on sends nothing in the window, and must not pass for an idle one.
    if (dueAt < window.start && (this.#paced || status !== UNFINISHED)) return;
    if (lateMs > LATE_MS) this.#late++;

    if (status === UNFINISHED) {
      this.#unfinished++;
      bucket.unfinished++;
    } else if (isGood(status)) {
      this.#ok++;
    } else {
      this.#failures.add(status === RESET ? 'reset' : String(status));
      bucket.failed++;
      return;
    }
    this.#latency.add(endedAt - dueAt);
    bucket.latency.add(endedAt - dueAt);
  }
}
