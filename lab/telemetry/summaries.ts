// The record's own figures as points, since no query can rebuild a whole trial's percentile exactly.
import { comparable, METRICS, metricOf } from '../analysis/metrics.ts';
import { formatRatio } from '../format.ts';
import type { RunRecord, Trial } from '../run/record.ts';
import type { Point } from './instruments.ts';
import { runAttributes } from './labels.ts';

export function spanOf({ startedAt, durationMs }: Trial): Pick<Point, 'since' | 'at'> {
  const since = Date.parse(startedAt);
  return { since, at: since + Math.round(durationMs) };
}

export function trialPoints(record: RunRecord, trial: Trial): Point[] {
  // A capacity search's trials are at different rates, so their median would mean nothing.
  if (record.settings.mode === 'capacity' || comparable([trial]).length === 0) return [];
  return [...METRICS.keys()].flatMap((metric) => {
    const value = metricOf(trial, metric);
    const attributes = { ...runAttributes(record, trial.variant), metric };
    return value === null ? [] : [{ name: 'looplab.trial.figure', attributes, ...spanOf(trial), value }];
  });
}

export function comparisonPoints(record: RunRecord): Point[] {
  const last = record.trials.at(-1);
  return record.comparisons.flatMap(({ baseline, candidate, metric, ratio, interval, verdict }) => {
    if (!last || ratio === null) return [];
    const attributes = {
      ...runAttributes(record, candidate),
      baseline,
      metric,
      interval: interval?.map(formatRatio).join(' to ') ?? 'none',
      verdict: verdict ?? 'none',
    };
    return [{ name: 'looplab.comparison', attributes, ...spanOf(last), value: ratio }];
  });
}
