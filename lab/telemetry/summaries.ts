// The record's own figures as points, since no query can rebuild a whole trial's percentile exactly.
import { comparable, METRICS, metricOf } from '../analysis/metrics.ts';
import { verdictText } from '../report/comparison.ts';
import type { Comparison, RunRecord, Trial } from '../run/record.ts';
import { judge, judgedMetrics } from '../study/judge.ts';
import { seriesOf } from '../study/series.ts';
import type { Point } from './instruments.ts';
import { runAttributes, spanOf } from './labels.ts';

export function trialPoints(record: RunRecord, trial: Trial): Point[] {
  // A capacity search's trials are at different rates, so their median would mean nothing.
  if (record.settings.mode === 'capacity' || comparable([trial]).length === 0) return [];
  return [...METRICS.keys()].flatMap((metric) => {
    const value = metricOf(trial, metric);
    const attributes = { ...runAttributes(record, trial.variant), metric };
    return value === null ? [] : [{ name: 'looplab.trial.figure', attributes, ...spanOf(trial), value }];
  });
}

/** A scenario's variants are judged as a study of one round, which has ratios but no verdicts. */
function comparisonsOf({ settings, trials, comparisons }: RunRecord): Comparison[] {
  if (comparisons.length > 0 || settings.mode === 'capacity') return comparisons;
  const variants = settings.variants.map(({ name }) => name);
  return judge(seriesOf(trials, variants), judgedMetrics(settings.bystander !== null)).comparisons;
}

export function comparisonPoints(record: RunRecord): Point[] {
  const last = record.trials.at(-1);
  if (!last) return [];
  return comparisonsOf(record).flatMap((comparison) => {
    const { baseline, candidate, metric, ratio, interval } = comparison;
    const attributes = {
      ...runAttributes(record, candidate),
      baseline,
      metric,
      interval: interval?.map((end) => end.toFixed(3)).join(' to ') ?? 'none',
      verdict: verdictText(comparison),
    };
    return ratio === null ? [] : [{ name: 'looplab.comparison', attributes, ...spanOf(last), value: ratio }];
  });
}
