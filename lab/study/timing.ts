// How long trials take, and how many of them a study runs.
import { P99_SAMPLES } from '../analysis/warnings.ts';
import { now } from '../clock.ts';
import type { Lab } from '../run/lab.ts';
import type { TrialPlan } from '../run/plan.ts';
import { runTrial } from '../run/trial.ts';

const REHEARSAL = { warmupMs: 100, durationMs: 100, findCulprits: false };
const LONGEST_DEFAULT_MS = 10_000;
/** Even numbers, which balance the order. Fewer than the last would miss too many real changes. */
const ROUNDS = [20, 18, 16];
/** Leaves room, within 90 s, for the rehearsal and for an estimate that is too low. */
const TWO_VARIANTS_MS = 82_000;

/**
 * How long one trial takes in all. Starting, draining and stopping differ from service to service, so they are timed
 * in a short trial of the first and the last variant, whose figures are not kept.
 */
export async function rehearse(lab: Lab, plans: TrialPlan[]): Promise<number> {
  const cast = new Set([plans[0], plans[plans.length - 1]]);
  const began = now();
  for (const plan of cast) await runTrial(lab, { ...plan, ...REHEARSAL });
  await lab.quiet();
  const overheadMs = (now() - began) / cast.size - REHEARSAL.warmupMs - REHEARSAL.durationMs;
  return plans[0].warmupMs + plans[0].durationMs + overheadMs;
}

export function defaultRounds(trialMs: number): number {
  return ROUNDS.find((rounds) => 2 * rounds * trialMs <= TWO_VARIANTS_MS) ?? Math.min(...ROUNDS);
}

/** A duration in which this rate gives a p99 its samples, where that takes no more than ten seconds. */
export function durationFor(rate: number, atLeastMs: number): number {
  return Math.max(atLeastMs, Math.min(Math.ceil(((P99_SAMPLES + 1) * 10) / rate) * 100, LONGEST_DEFAULT_MS));
}
