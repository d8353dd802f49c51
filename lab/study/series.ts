// A variant's trials, round by round, and the figures of them that can be compared as ratios.
import { comparable, median, metricInfo, metricOf, variantMetric } from '../analysis/metrics.ts';
import { sum } from '../analysis/span.ts';
import { P99_SAMPLES, sampleCount } from '../analysis/warnings.ts';
import type { Trial } from '../run/record.ts';

export const ROLES = ['load', 'bystander'] as const;

/** Added to both sides of a ratio, which would explode near zero: 1 ms, one request, a tenth of a percent. */
const OFFSETS = { ms: 1, count: 1, ratio: 0.001, MB: 0, '/s': 0 };

/** With fewer in a window, the count says more about where the window fell than about the service. */
const FEW_REPLIES = 10;

export interface Series {
  variant: string;
  /** One for each round that every variant finished, in the order of the rounds. */
  trials: Trial[];
}

export function seriesOf(trials: Trial[], variants: string[]): Series[] {
  const usable = comparable(trials);
  const own = variants.map(
    (name) => new Map(usable.filter(({ variant }) => variant === name).map((trial) => [trial.round, trial])),
  );
  const rounds = [...own[0].keys()].filter((round) => own.every((each) => each.has(round))).sort((a, b) => a - b);
  return variants.map((variant, i) => ({ variant, trials: rounds.map((round) => own[i].get(round) as Trial) }));
}

export const offsetOf = (metric: string): number => OFFSETS[metricInfo(metric).unit];

/** The change that counts as none: 5% of throughput, 10% of anything else. */
export const marginOf = (metric: string): number => (metricInfo(metric).better === 'higher' ? 0.05 : 0.1);

/** Each round's figure with its offset, or null if any round lacks it. No reply at all counts as half a reply. */
export function figuresOf({ trials }: Series, metric: string): number[] | null {
  const offset = offsetOf(metric);
  const figures = trials.map((trial) => {
    const value = metricOf(trial, metric);
    return value === null ? null : value + offset || 500 / trial.durationMs;
  });
  return figures.length > 0 && figures.every((figure) => figure !== null) ? figures : null;
}

const repliesOf = ({ trials }: Series): number[] =>
  trials.map((trial) => Math.round(((trial.load?.okPerSecond ?? 0) * trial.durationMs) / 1000));

/** A p99 of under 100 samples is only the slowest one. A throughput needs one side, at least, that gets replies. */
export function hasFewSamples(sides: Series[], metric: string): boolean {
  if (metric === 'load.okPerSecond') return sides.every((side) => (median(repliesOf(side)) as number) < FEW_REPLIES);
  const trials = sides.flatMap((side) => side.trials);
  if (!metric.endsWith('.latencyMs.p99')) return false;
  const role = metric.startsWith('bystander.') ? 'bystander' : 'load';
  return trials.some((trial) => !trial[role] || sampleCount(trial[role]) < P99_SAMPLES);
}

/**
 * How far off a throughput may be with no spread to show it, as a share. Connections that wait for a slow route in
 * step get their replies in batches, so a window can cut off the same part of a batch in every round. A batch takes
 * about as long as the server spends on a request.
 */
export function hiddenErrorOf(series: Series, metric: string): number {
  if (metric !== 'load.okPerSecond') return 0;
  const { trials } = series;
  const counts = repliesOf(series);
  const usual = median(counts) as number;
  const stuck = usual > 0 && counts.filter((count) => count === usual).length > counts.length / 2;
  if (!stuck) return 0;
  const [{ variant, offered, durationMs }] = trials;
  const batchMs = offered.rate === null ? variantMetric(trials, variant, 'server.latencyMs.p50') : 0;
  return Math.max((batchMs ?? 0) / durationMs, 1 / usual);
}

/** Whether a larger share of the candidate's requests fails or gets no reply, by more than `errors` standard errors. */
export function failsMore(baseline: Series, candidate: Series, errors = 2): boolean {
  return ROLES.some((role) => {
    const [before, after] = [baseline, candidate].map(({ trials }) => {
      const streams = trials.flatMap((trial) => trial[role] ?? []);
      const lost = sum(streams.map(({ failed, unfinished }) => failed + unfinished));
      return { lost, all: lost + sum(streams.map(({ ok }) => ok)) };
    });
    const pooled = (before.lost + after.lost) / (before.all + after.all);
    const error = Math.sqrt(pooled * (1 - pooled) * (1 / before.all + 1 / after.all));
    return after.lost / after.all - before.lost / before.all > errors * error;
  });
}
