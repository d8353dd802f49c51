import { P99_SAMPLES } from '../analysis/warnings.ts';
import type { TrialPlan } from '../run/plan.ts';

/** What a small service takes to start, to answer its last requests and to stop. */
const OVERHEAD_MS = 500;
const LONGEST_DEFAULT_MS = 10_000;

export function expectedMs({ warmupMs, durationMs }: TrialPlan): number {
  return warmupMs + durationMs + OVERHEAD_MS;
}

/** A duration in which this rate gives a p99 its samples, where that takes no more than ten seconds. */
export function durationFor(rate: number, atLeastMs: number): number {
  return Math.max(atLeastMs, Math.min(Math.ceil(((P99_SAMPLES + 1) * 10) / rate) * 100, LONGEST_DEFAULT_MS));
}
