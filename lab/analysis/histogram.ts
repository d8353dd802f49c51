import type { Packed, Percentiles } from '../run/record.ts';

/** Bins per doubling. A trial's percentiles are within 0.3%, and those of the timeline within 4.5%. */
export const FINE = 128;
export const COARSE = 8;
/** 2^-8 ms, or 4 µs, and less counts as zero. 2^27 ms is a day and a half. */
const LOWEST_POWER = -8;
const HIGHEST_POWER = 27;

/** The largest value in a bin of a packed histogram. Bin `n` holds the values above the bound of bin `n - 1`. */
export function upperBound(bin: number, perOctave: number = COARSE): number {
  return 2 ** (bin / perOctave);
}

/**
 * A histogram of milliseconds with logarithmic bins. The histogram libraries count samples; loop delay needs weights,
 * and whole ranges of values added at once.
 */
export class Histogram {
  count = 0;
  sum = 0;
  max = 0;
  #min = Number.POSITIVE_INFINITY;
  readonly #perOctave: number;
  readonly #first: number;
  readonly #weights: Float64Array;
  /** Ranges not yet spread over their bins: the change in weight per ms at each bin. */
  #slopes: Float64Array | null = null;

  constructor(perOctave: number = FINE) {
    this.#perOctave = perOctave;
    this.#first = LOWEST_POWER * perOctave;
    this.#weights = new Float64Array((HIGHEST_POWER - LOWEST_POWER) * perOctave + 1);
  }

  /** Merges packed histograms. */
  static of(parts: Iterable<Packed | null>): Histogram {
    const merged = new Histogram(COARSE);
    for (const part of parts) {
      if (!part) continue;
      part.counts.forEach((weight, i) => {
        merged.#weights[part.from + i - merged.#first] += weight;
        merged.count += weight;
      });
      merged.sum += part.sum;
      merged.max = Math.max(merged.max, part.max);
    }
    merged.#min = 0;
    return merged;
  }

  add(value: number, weight = 1): void {
    this.#weights[this.#indexOf(value)] += weight;
    this.#note(value, value, weight);
  }

  /** Adds every value from `low` to `high` evenly, with `weightPerMs` for each ms of the range. */
  addRange(low: number, high: number, weightPerMs: number): void {
    if (high <= low) return;
    const [first, last] = [this.#indexOf(low), this.#indexOf(high)];
    if (first === last) {
      this.#weights[first] += (high - low) * weightPerMs;
    } else {
      this.#weights[first] += (this.#bound(first) - low) * weightPerMs;
      this.#weights[last] += (high - this.#bound(last - 1)) * weightPerMs;
      this.#slopes ??= new Float64Array(this.#weights.length);
      this.#slopes[first + 1] += weightPerMs;
      this.#slopes[last] -= weightPerMs;
    }
    this.#note(low, high, (high - low) * weightPerMs);
  }

  /** The smallest value that `fraction` of the weight does not exceed, or null if there is none. */
  percentile(fraction: number): number | null {
    if (this.count === 0) return null;
    if (fraction >= 1) return this.max;
    // The margin keeps 0.99 * 100 from rounding up past the 99th sample.
    let left = fraction * this.count * (1 - 1e-12);
    const index = this.#spread().findIndex((weight) => {
      left -= weight;
      return weight > 0 && left <= 0;
    });
    if (index === -1) return this.max;
    return Math.min(Math.max(index === 0 ? 0 : this.#bound(index - 0.5), this.#min), this.max);
  }

  percentiles(): Percentiles {
    const at = (fraction: number): number | null => rounded(this.percentile(fraction));
    return { p50: at(0.5), p90: at(0.9), p99: at(0.99), max: at(1) };
  }

  pack(): Packed | null {
    const counts = Array.from(this.#spread(), Math.round);
    const from = counts.findIndex(Boolean);
    if (from === -1) return null;
    return {
      max: rounded(this.max),
      sum: rounded(this.sum),
      from: from + this.#first,
      counts: counts.slice(from, counts.findLastIndex(Boolean) + 1),
    };
  }

  #note(low: number, high: number, weight: number): void {
    this.count += weight;
    this.sum += ((low + high) / 2) * weight;
    if (high > this.max) this.max = high;
    if (low < this.#min) this.#min = low;
  }

  #indexOf(value: number): number {
    const index = Math.ceil(Math.log2(value) * this.#perOctave) - this.#first;
    return index > 0 ? Math.min(index, this.#weights.length - 1) : 0;
  }

  #bound(index: number): number {
    return upperBound(index + this.#first, this.#perOctave);
  }

  #spread(): Float64Array {
    let weightPerMs = 0;
    this.#slopes?.forEach((change, index) => {
      weightPerMs += change;
      if (weightPerMs > 0) this.#weights[index] += weightPerMs * (this.#bound(index) - this.#bound(index - 1));
    });
    this.#slopes = null;
    return this.#weights;
  }
}

/** To three decimals, as figures are stored. */
export function rounded<Value extends number | null>(value: Value): Value extends null ? null : number {
  return (value === null ? null : Math.round(value * 1000) / 1000) as Value extends null ? null : number;
}
