// A record as CSV, for a spreadsheet. Figures are not rounded, and what was not measured is an empty cell.
import { stringify } from 'csv-stringify/sync';
import { METRICS, metricOf } from '../analysis/metrics.ts';
import type { RunRecord } from '../run/record.ts';
import type { Capacity, Comparison } from '../run/study-record.ts';

type Cell = string | number | null | undefined;

/** A spreadsheet would run a name that starts with = + - or @ as a formula. */
const csv = (head: string[], rows: Cell[][]): string => stringify([head, ...rows], { escape_formulas: true });

/** One row for each trial, in the order in which they ran. */
export function trialsCsv({ trials }: RunRecord): string {
  const metrics = [...METRICS.keys()];
  return csv(
    [
      'variant',
      'round',
      'startedAt',
      'status',
      'instrumentedBy',
      'durationMs',
      'connections',
      'rate',
      'cause',
      ...metrics,
    ],
    trials.map((trial) => [
      trial.variant,
      trial.round,
      trial.startedAt,
      trial.status,
      trial.instrumentedBy,
      trial.durationMs,
      trial.offered.connections,
      trial.offered.rate,
      trial.diagnosis.cause,
      ...metrics.map((metric) => metricOf(trial, metric)),
    ]),
  );
}

function comparisonsCsv(comparisons: Comparison[]): string {
  const before = ['baseline', 'candidate', 'metric', 'baselineValue', 'candidateValue', 'offset', 'ratio'] as const;
  const after = ['margin', 'verdict', 'caveat', 'roundsNeeded'] as const;
  return csv(
    [...before, 'low', 'high', ...after],
    comparisons.map((each) => [
      ...before.map((key) => each[key]),
      ...(each.interval ?? [null, null]),
      ...after.map((key) => each[key]),
    ]),
  );
}

function capacityCsv({ objectives, results }: Capacity): string {
  return csv(
    ['variant', 'rate', 'trials', 'held', 'missed', 'generatorBehind', 'okPerSecond', 'p50Ms', 'p99Ms', ...objectives],
    results.flatMap(({ variant, steps }) =>
      steps.map((step) => [
        variant,
        step.rate,
        step.trials,
        String(step.held),
        step.missed.join(' '),
        String(step.generatorBehind),
        step.okPerSecond,
        step.latencyMs.p50,
        step.latencyMs.p99,
        ...step.values,
      ]),
    ),
  );
}

/** A study's comparisons, a capacity search's rates, or any other run's trials. */
export function resultsCsv(record: RunRecord): string {
  if (record.capacity) return capacityCsv(record.capacity);
  return record.study ? comparisonsCsv(record.comparisons) : trialsCsv(record);
}
