// The search for the highest even rate that holds the objectives: which rate to try next, and what the trials say.
import { type Budget, budgetText, meets } from '../analysis/budgets.ts';
import { median, variantMetric } from '../analysis/metrics.ts';
import { LATE_SHARE } from '../analysis/warnings.ts';
import type { Trial } from '../run/record.ts';
import type { CapacityResult, Step } from '../run/study-record.ts';

/** The search ends when a rate that held and one that did not are this close. */
const PRECISION = 1.1;
/** Small steps up, as an overloaded trial is slow to drain. Steps down grow: an objective may hold at no rate. */
const STEP = 1.4;
const MIN_RATE = 1;
/** More than one generator thread can send. */
const MAX_RATE = 200_000;
/** Refusing requests is no way to hold an objective. */
export const MAX_FAILED_SHARE = 0.01;
/** A server that answers less than this share of the rate has a growing queue, which a short trial would hide. */
const KEEPING_UP = 0.97;

export const roundRate = (rate: number): number => Math.min(Math.max(Number(rate.toPrecision(3)), MIN_RATE), MAX_RATE);

/** What the trials at one rate say, by their medians. */
export function stepOf(rate: number, trials: Trial[], objectives: Budget[]): Step {
  const figure = (metric: string): number | null => variantMetric(trials, trials[0].variant, metric);
  const values = objectives.map(({ metric }) => figure(metric));
  const [okPerSecond, p50, p99] = ['okPerSecond', 'latencyMs.p50', 'latencyMs.p99'].map((key) => figure(`load.${key}`));
  const ownFailureLimit = objectives.some(({ metric }) => metric === 'load.failedShare');
  const failedShare = figure('load.failedShare') ?? 0;
  const due = rate * (1 - failedShare);
  // A reply on either side of the window's edge is no backlog.
  const slack = 1000 / trials[0].durationMs;
  const missed = [
    ...objectives.filter((objective, i) => !meets(objective, values[i])).map(budgetText),
    ...(failedShare > MAX_FAILED_SHARE && !ownFailureLimit ? ['failures'] : []),
    ...((okPerSecond ?? 0) + slack < due * KEEPING_UP ? ['backlog'] : []),
  ];
  // A server that takes every core makes the generator late too, so lateness alone does not clear it.
  const late = (median(trials.map(({ load }) => load?.lateShare ?? 0)) as number) > LATE_SHARE;
  const inServer = (figure('loop.delayMs.p99') ?? 0) + (figure('server.latencyMs.p99') ?? 0);
  const generatorBehind = late && inServer < (p99 ?? 0) / 2;
  return {
    rate,
    trials: trials.length,
    held: missed.length === 0,
    missed,
    values,
    okPerSecond,
    latencyMs: { p50, p99 },
    generatorBehind,
  };
}

function bracketOf(steps: Step[]): { held?: Step; missed?: Step } {
  const rising = steps.toSorted((a, b) => a.rate - b.rate);
  return { held: rising.findLast(({ held }) => held), missed: rising.find(({ held }) => !held) };
}

/** The rate to try after these steps, or null where the search is over. */
export function nextRate(steps: Step[]): number | null {
  const { held, missed } = bracketOf(steps);
  if (held && missed)
    return missed.rate / held.rate <= PRECISION ? null : roundRate(Math.sqrt(held.rate * missed.rate));
  if (held) return held.rate >= MAX_RATE ? null : roundRate(held.rate * STEP ** Math.ceil(steps.length / 2));
  const { rate } = missed as Step;
  return rate <= MIN_RATE ? null : roundRate(rate / 2 ** steps.length);
}

export function resultOf(variant: string, steps: Step[]): CapacityResult {
  const { held, missed } = bracketOf(steps);
  const ended = steps.length > 0 && nextRate(steps) === null;
  return {
    variant,
    rate: held?.rate ?? null,
    missedRate: missed?.rate ?? null,
    limit: !ended ? null : !missed ? 'ceiling' : missed.generatorBehind ? 'generator' : 'server',
    steps: steps.toSorted((a, b) => a.rate - b.rate),
  };
}
