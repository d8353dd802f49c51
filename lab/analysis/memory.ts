import type { Slice, Trial } from '../run/record.ts';
import { Buckets } from './buckets.ts';
import { rounded } from './histogram.ts';
import { contains, overlapMs, type Span } from './span.ts';

type Sizes = Pick<Slice, 'rssMb' | 'heapMb'>;

/** One process's memory and collector pauses. */
export class MemoryStats {
  readonly #window: Span;
  readonly #buckets: Buckets<Sizes & { gcMs: number }>;
  readonly #peak: Sizes = { rssMb: null, heapMb: null };
  readonly #gc: Trial['gc'] = { count: 0, totalMs: 0, maxMs: 0 };

  constructor(window: Span) {
    this.#window = window;
    this.#buckets = new Buckets(window, () => ({ rssMb: null, heapMb: null, gcMs: 0 }));
  }

  size(kind: keyof Sizes, at: number, bytes: number): void {
    if (!contains(this.#window, at)) return;
    const megabytes = Math.round((bytes / 2 ** 20) * 10) / 10;
    for (const sizes of [this.#peak, this.#buckets.at(at)]) sizes[kind] = Math.max(sizes[kind] ?? 0, megabytes);
  }

  pause(at: number, durationMs: number): void {
    const insideMs = overlapMs(this.#window, at, at + durationMs);
    if (insideMs === 0) return;
    this.#buckets.at(at).gcMs += insideMs;
    this.#gc.count++;
    this.#gc.totalMs += insideMs;
    this.#gc.maxMs = Math.max(this.#gc.maxMs, durationMs);
  }

  slice(bucket: Span): Sizes & { gcMs: number } {
    const state = this.#buckets.take(bucket);
    return { ...state, gcMs: rounded(state.gcMs) };
  }

  summary(): Pick<Trial, 'memory' | 'gc'> {
    const { count, totalMs, maxMs } = this.#gc;
    return {
      memory: { peakRssMb: this.#peak.rssMb, peakHeapMb: this.#peak.heapMb },
      gc: { count, totalMs: rounded(totalMs), maxMs: rounded(maxMs) },
    };
  }
}
