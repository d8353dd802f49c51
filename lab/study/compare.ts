// One candidate against one baseline on one metric: the ratio, its interval and the verdict.
import { metricInfo, metricOf } from '../analysis/metrics.ts';
import { countNeeded, mean, outliers, pairedRatio } from '../analysis/statistics.ts';
import type { Comparison, Verdict } from '../run/study-record.ts';
import { failsMore, figuresOf, hasFewSamples, hiddenErrorOf, marginOf, offsetOf, type Series } from './series.ts';

/** How often a study of identical code may give any verdict of better or worse. */
const FALSE_VERDICTS = 0.05;
export const MAX_ROUNDS = 1000;

/** Bonferroni's correction: the confidence that each of `count` intervals needs for all to hold together. */
export function confidenceFor(count: number): number {
  return 1 - FALSE_VERDICTS / count;
}

/** The geometric mean over the rounds, in the metric's own unit. */
export function meanOf(series: Series, metric: string): number | null {
  const figures = figuresOf(series, metric);
  if (!figures) return null;
  if (series.trials.every((trial) => metricOf(trial, metric) === 0)) return 0;
  return Math.exp(mean(figures.map(Math.log))) - offsetOf(metric);
}

function verdictOf([low, high]: [number, number], metric: string): Verdict {
  const margin = marginOf(metric);
  if (low >= 1 - margin && high <= 1 + margin) return 'equivalent';
  if (low <= 1 && high >= 1) return 'inconclusive';
  return low > 1 === (metricInfo(metric).better === 'higher') ? 'better' : 'worse';
}

export function compare(baseline: Series, candidate: Series, metric: string, confidence: number): Comparison {
  const margin = marginOf(metric);
  const unjudged: Comparison = {
    baseline: baseline.variant,
    candidate: candidate.variant,
    metric,
    baselineValue: meanOf(baseline, metric),
    candidateValue: meanOf(candidate, metric),
    ratio: null,
    interval: null,
    offset: offsetOf(metric),
    margin,
    verdict: null,
    caveat: 'unmeasured',
    roundsNeeded: null,
    outlierRounds: [],
  };
  const [before, after] = [figuresOf(baseline, metric), figuresOf(candidate, metric)];
  if (!before || !after) return unjudged;
  const { ratio, interval: measured, spread } = pairedRatio(before, after, confidence);
  if (hasFewSamples([baseline, candidate], metric)) return { ...unjudged, ratio, caveat: 'few-samples' };
  if (measured === null || spread === null) return { ...unjudged, ratio, caveat: 'few-rounds' };

  const hidden = 1 + Math.max(hiddenErrorOf(baseline, metric), hiddenErrorOf(candidate, metric));
  const interval: [number, number] = [measured[0] / hidden, measured[1] * hidden];
  const verdict = verdictOf(interval, metric);
  const logs = after.map((figure, i) => Math.log(figure / before[i]));
  const outlierRounds = outliers(logs, 2 * margin).map((i) => candidate.trials[i].round);
  const judged = { ...unjudged, ratio, interval, verdict, caveat: null, outlierRounds };
  if (verdict === 'better' && failsMore(baseline, candidate))
    return { ...judged, verdict: 'inconclusive', caveat: 'fails-more' };
  if (verdict !== 'inconclusive') return judged;

  // It is settled once the interval either leaves out 1 or fits inside the margin.
  const insideMargin = Math.min(Math.log((1 + margin) / ratio), Math.log(ratio / (1 - margin)));
  const distance = Math.max(Math.abs(Math.log(ratio)), insideMargin) - Math.log(hidden);
  if (distance <= 0) return { ...judged, caveat: 'few-samples' };
  return { ...judged, roundsNeeded: countNeeded(spread, distance, confidence, logs.length + 1, MAX_ROUNDS + 1) };
}
