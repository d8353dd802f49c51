// Paired t intervals. One figure from each fresh process is one observation; its requests are not.
import jStat from 'jstat';
import { median } from './metrics.ts';

export interface RatioEstimate {
  /** The geometric mean of after over before. */
  ratio: number;
  /** Null with fewer than two pairs. */
  interval: [number, number] | null;
  /** The standard deviation of ln(after / before) between pairs: the noise. Null with fewer than two pairs. */
  spread: number | null;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function standardDeviation(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / (values.length - 1));
}

const quantiles = new Map<string, number>();

/** Half the width of a two-sided t interval for the mean of `count` values with this standard deviation. */
export function halfWidth(spread: number, count: number, confidence: number): number {
  const key = `${count} ${confidence}`;
  const t = quantiles.get(key) ?? jStat.studentt.inv((1 + confidence) / 2, count - 1);
  quantiles.set(key, t);
  return (t * spread) / Math.sqrt(count);
}

/** How many standard errors a two-sided normal interval reaches. */
export const standardErrors = (confidence: number): number => jStat.normal.inv((1 + confidence) / 2, 0, 1);

/** The ratio after / before of positive figures, where `before[i]` and `after[i]` were measured close together. */
export function pairedRatio(before: number[], after: number[], confidence = 0.95): RatioEstimate {
  const logs = after.map((value, i) => Math.log(value / before[i]));
  if (logs.length === 0 || before.length !== after.length || !logs.every(Number.isFinite))
    throw new RangeError('A paired ratio needs the same number of positive figures on both sides.');
  const centre = mean(logs);
  if (logs.length < 2) return { ratio: Math.exp(centre), interval: null, spread: null };
  const spread = standardDeviation(logs);
  const half = halfWidth(spread, logs.length, confidence);
  return { ratio: Math.exp(centre), interval: [Math.exp(centre - half), Math.exp(centre + half)], spread };
}

/** The standard normal quantile for "likely": four times in five. */
const LIKELY = 0.8416;

/** How many values it would likely take for the interval's half width to be under `distance`. At most `most`. */
export function countNeeded(spread: number, distance: number, confidence: number, from: number, most: number): number {
  let count = from;
  while (count < most && halfWidth(spread, count, confidence) + (LIKELY * spread) / Math.sqrt(count) > distance)
    count = Math.ceil(count * 1.05);
  return count;
}

/** Iglewicz and Hoaglin's rule: a modified z-score over 3.5, which is this many median absolute deviations. */
const OUTLIER_DEVIATIONS = 3.5 / 0.6745;
const OUTLIER_COUNT = 5;

/** The indexes of values far from the median. One closer than `atLeast` is none, however tight the rest. */
export function outliers(values: number[], atLeast: number): number[] {
  if (values.length < OUTLIER_COUNT) return [];
  const centre = median(values) as number;
  const distances = values.map((value) => Math.abs(value - centre));
  const limit = Math.max(OUTLIER_DEVIATIONS * (median(distances) as number), atLeast);
  return distances.flatMap((distance, i) => (distance > limit ? [i] : []));
}
