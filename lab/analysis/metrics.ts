import type { Trial } from '../run/record.ts';

export interface MetricInfo {
  label: string;
  unit: 'ms' | '/s' | 'MB' | 'ratio' | 'count';
  better: 'higher' | 'lower';
}

export const PERCENTILES = { p50: 0.5, p90: 0.9, p99: 0.99, max: 1 } as const;

function percentiles(path: string, label: string): [string, MetricInfo][] {
  return Object.keys(PERCENTILES).map((name) => [
    `${path}.${name}`,
    { label: `${label} ${name}`, unit: 'ms', better: 'lower' },
  ]);
}

function stream(name: string, throughputLabel: string): [string, MetricInfo][] {
  return [
    [`${name}.okPerSecond`, { label: throughputLabel, unit: '/s', better: 'higher' }],
    [`${name}.ok`, { label: `${name} good replies`, unit: 'count', better: 'higher' }],
    [`${name}.failed`, { label: `${name} failures`, unit: 'count', better: 'lower' }],
    [`${name}.unfinished`, { label: `${name} unfinished`, unit: 'count', better: 'lower' }],
    [`${name}.failedShare`, { label: `${name} failure share`, unit: 'ratio', better: 'lower' }],
    ...percentiles(`${name}.latencyMs`, name),
  ];
}

/** Every figure of a trial that can be named in an expectation, a budget or a comparison, by its path. */
export const METRICS: ReadonlyMap<string, MetricInfo> = new Map([
  ...stream('load', 'throughput'),
  ...stream('bystander', 'bystander throughput'),
  ...percentiles('loop.delayMs', 'loop delay'),
  ['loop.utilization', { label: 'utilization', unit: 'ratio', better: 'lower' }],
  ...percentiles('pool.waitMs', 'pool wait'),
  ...percentiles('server.latencyMs', 'server-side latency'),
  ['memory.peakRssMb', { label: 'peak memory', unit: 'MB', better: 'lower' }],
  ['memory.peakHeapMb', { label: 'peak heap', unit: 'MB', better: 'lower' }],
  ['gc.totalMs', { label: 'GC time', unit: 'ms', better: 'lower' }],
  ['gc.maxMs', { label: 'longest GC pause', unit: 'ms', better: 'lower' }],
]);

export function metricInfo(metric: string): MetricInfo {
  const info = METRICS.get(metric);
  if (!info) throw new Error(`Unknown metric ${metric}`);
  return info;
}

const PATHS = new Map([...METRICS.keys()].map((metric) => [metric, metric.split('.')]));

/** The figure at a metric's path, or null where it was not measured. */
export function metricOf(trial: Trial, metric: string): number | null {
  const keys = PATHS.get(metric) ?? metric.split('.');
  const value = keys.reduce<unknown>((part, key) => (part as Record<string, unknown> | null)?.[key], trial);
  return typeof value === 'number' ? value : null;
}

/** Trials that ran to their end with no profiler but the probe. Only these are compared. */
export function comparable(trials: Trial[]): Trial[] {
  return trials.filter((trial) => trial.status === 'complete' && trial.instrumentedBy === null);
}

export function median(values: number[]): number | null {
  if (values.length === 0) return null;
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** A variant's figure: the median over its rounds, or null if any round lacks it. */
export function variantMetric(trials: Trial[], variant: string, metric: string): number | null {
  const values = comparable(trials)
    .filter((trial) => trial.variant === variant)
    .map((trial) => metricOf(trial, metric));
  return values.every((value) => value !== null) ? median(values) : null;
}
