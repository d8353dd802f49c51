// Chooses a knob's value: the smallest that is shown to be within the margin of the best.
import { metricInfo } from '../analysis/metrics.ts';
import { pairedRatio, standardErrors } from '../analysis/statistics.ts';
import type { Comparison, Sweep } from '../run/study-record.ts';
import { compare, confidenceFor, meanOf } from './compare.ts';
import { failsMore, figuresOf, offsetOf, type Series } from './series.ts';

export interface Knob {
  name: string;
  /** In the order of the variants. */
  values: string[];
}

function figureOf(series: Series, metric: string): Sweep['points'][number]['figures'][string] {
  const figures = figuresOf(series, metric);
  const ones = figures?.map(() => 1) ?? [];
  const ends = figures && pairedRatio(ones, figures).interval?.map((end) => Math.max(end - offsetOf(metric), 0));
  return { mean: meanOf(series, metric), interval: ends ? [ends[0], ends[1]] : null };
}

function leaderOf(all: Series[], metric: string): Series | undefined {
  const sign = metricInfo(metric).better === 'higher' ? -1 : 1;
  const loss = (series: Series): number => sign * (meanOf(series, metric) as number);
  return all.filter((series) => meanOf(series, metric) !== null).sort((a, b) => loss(a) - loss(b))[0];
}

export function judgeSweep({ name, values }: Knob, series: Series[], metric: string, metrics: string[]): Sweep {
  // Values that are not all numbers count as rising in the order in which they were given.
  const numeric = values.every((value) => Number.isFinite(Number(value)));
  const rising = series
    .map((each, i) => ({ ...each, value: values[i] }))
    .sort((a, b) => (numeric ? Number(a.value) - Number(b.value) : 0));
  // The best is picked after the fact, so the correction covers every pair that might have been compared.
  const pairs = (series.length * (series.length - 1)) / 2;
  const errors = standardErrors(confidenceFor(pairs));
  const sound = rising.filter((each) => !rising.some((other) => failsMore(other, each, errors)));
  const best = leaderOf(sound, metric);
  const others = sound.filter((each) => each !== best);
  const againstBest = best ? others.map((each) => compare(best, each, metric, confidenceFor(pairs))) : [];

  const verdictOf = ({ variant }: Series): Comparison['verdict'] | undefined =>
    againstBest.find(({ candidate }) => candidate === variant)?.verdict;
  const failing = rising.filter((each) => !sound.includes(each)).map(({ variant }) => variant);
  const allEquivalent = others.every((each) => verdictOf(each) === 'equivalent');
  const smallest = sound.find((each) => each === best || verdictOf(each) === 'equivalent');
  // Some value always comes out on top. That is a finding only if another is shown to be worse, or as good.
  const shown = smallest !== best || allEquivalent || others.some((each) => verdictOf(each) === 'worse');
  const outcome = !best || !shown ? 'unclear' : allEquivalent && failing.length === 0 ? 'flat' : 'recommended';
  const chosen = outcome === 'recommended' ? smallest : undefined;
  const rest = metrics.filter((other) => other !== metric && !other.endsWith('.failedShare'));

  return {
    name,
    metric,
    points: rising.map((each) => ({
      value: each.value,
      variant: each.variant,
      figures: Object.fromEntries(metrics.map((key) => [key, figureOf(each, key)])),
    })),
    outcome,
    best: best?.variant ?? null,
    recommended: chosen?.variant ?? null,
    failing,
    againstBest,
    costs: chosen
      ? rest.map((key) => compare(leaderOf(sound, key) ?? chosen, chosen, key, confidenceFor(pairs * rest.length)))
      : [],
  };
}
