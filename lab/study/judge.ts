// From a study's trials to its comparisons.
import { metricOf } from '../analysis/metrics.ts';
import type { Comparison } from '../run/study-record.ts';
import { compare, confidenceFor } from './compare.ts';
import { ROLES, type Series } from './series.ts';

/** The metrics that every study judges, and the one that was asked for. */
export function judgedMetrics(hasBystander: boolean, asked?: string): string[] {
  const usual = ['load.okPerSecond', 'load.latencyMs.p99', 'bystander.latencyMs.p99', 'loop.delayMs.p99'];
  const measured = usual.filter((metric) => hasBystander || !metric.startsWith('bystander.'));
  return [...new Set([...measured, ...(asked ? [asked] : [])])];
}

/** Each candidate against the first series. Where any request failed, the share of failures is judged as well. */
export function judge(
  series: Series[],
  planned: string[],
): { metrics: string[]; confidence: number; comparisons: Comparison[] } {
  const [baseline, ...candidates] = series;
  const failing = ROLES.map((role) => `${role}.failedShare`).filter((metric) =>
    series.some(({ trials }) => trials.some((trial) => metricOf(trial, metric))),
  );
  const metrics = [...new Set([...planned, ...failing])];
  const confidence = confidenceFor(metrics.length * candidates.length);
  const comparisons = candidates
    .filter(({ trials }) => trials.length > 0)
    .flatMap((candidate) => metrics.map((metric) => compare(baseline, candidate, metric, confidence)));
  return { metrics, confidence, comparisons };
}
