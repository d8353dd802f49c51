import { upperBound } from '../analysis/histogram.ts';
import type { Packed } from '../run/record.ts';
import type { Point } from './instruments.ts';
import { type Attributes, BOUNDS_MS, type Distribution, INSTRUMENTS, type InstrumentName } from './instruments.ts';

const EMPTY: Distribution = { count: 0, sum: 0, counts: Array(BOUNDS_MS.length + 1).fill(0) };

function withSamples({ count, sum, counts }: Distribution, samples: Packed): Distribution {
  const next = { count, sum: sum + samples.sum / 1000, counts: [...counts] };
  samples.counts.forEach((weight, i) => {
    next.count += weight;
    next.counts[BOUNDS_MS.findLastIndex((bound) => bound < upperBound(samples.from + i)) + 1] += weight;
  });
  return next;
}

/** One variant's counters and histograms. They are cumulative, since Prometheus drops deltas, and go on over rounds. */
export class Totals {
  readonly #series = new Map<string, Omit<Point, 'at'>>();
  #start = 0;
  #points: Point[] = [];

  /** Opens an interval. After a pause each total is repeated, so that a query has a value to subtract. */
  begin(start: number, afterPause: boolean): void {
    this.#start = start;
    this.#points = afterPause ? this.#all(start) : [];
  }

  add(name: InstrumentName, attributes: Attributes, amount: number | Packed | null): void {
    const key = JSON.stringify([name, attributes]);
    let series = this.#series.get(key);
    if (!series) {
      series = { name, attributes, since: this.#start, value: INSTRUMENTS[name].kind === 'histogram' ? EMPTY : 0 };
      this.#series.set(key, series);
      // With no zero before it, a series' first interval would count for nothing.
      this.#points.push({ ...series, at: this.#start });
    }
    if (typeof amount === 'number') series.value = (series.value as number) + amount;
    else if (amount) series.value = withSamples(series.value as Distribution, amount);
  }

  /** Closes the interval, and gives its points. */
  end(at: number): Point[] {
    return [...this.#points, ...this.#all(at)];
  }

  #all(at: number): Point[] {
    return [...this.#series.values()].map((series) => ({ ...series, at }));
  }
}
