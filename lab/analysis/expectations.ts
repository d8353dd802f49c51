import type { ExpectationResult, Trial } from '../run/record.ts';
import type { Expectation } from '../run/scenario.ts';
import { comparable, variantMetric } from './metrics.ts';

/** Stands in for a zero divisor: the last decimal that a record keeps. */
const SMALLEST_FIGURE = 0.001;

export function judgeExpectation(expectation: Expectation, trials: Trial[], cores: number): ExpectationResult {
  const { metric, variant, versus, versusMetric = metric } = expectation;
  const { atLeast = 0, atMost = Number.POSITIVE_INFINITY, minCores = 0, maxCores = cores } = expectation;
  const ran = new Set(comparable(trials).map((trial) => trial.variant));
  if (!ran.has(variant) || !ran.has(versus)) return { ...expectation, ratio: null, outcome: 'not run' };

  const [value, divisor] = [variantMetric(trials, variant, metric), variantMetric(trials, versus, versusMetric)];
  const ratio = value === null || divisor === null ? null : value / Math.max(divisor, SMALLEST_FIGURE);
  if (cores < minCores || cores > maxCores) return { ...expectation, ratio, outcome: 'not applicable' };
  return { ...expectation, ratio, outcome: ratio !== null && ratio >= atLeast && ratio <= atMost ? 'held' : 'missed' };
}
