// The comparison of an attempt with the starter. Every limit is a ratio, so it holds on any machine.
import { formatMs } from '../../lab/format.ts';
import type { Exercise, Requirement } from '../exercise.ts';
import { bystanderPath } from './service.ts';
import type { Sitting } from './sitting.ts';

/** A fix gains a factor of 20 or more, and the starter against itself a factor of 1. This lies between them. */
const BYSTANDER_LIMIT = 1 / 5;
/** Slices and threads cost the route itself a little. Making it wait, so that it is seldom in the way, costs far more. */
const ROUTE_LIMIT = 6;
/** For the single longest wait. The starter's p90 is about two of its stalls, so one stall gives 1/2. */
const OVERTIME_LIMIT = 1 / 3;

export type Figures = Pick<Sitting, 'trial' | 'audit'>;

function atMost(label: string, measured: number | null, reference: number | null, limit: number): Requirement {
  const ratio = measured === null || reference === null ? undefined : measured / reference;
  return {
    label,
    measured: formatMs(measured),
    reference: formatMs(reference),
    needed: `≤ ${formatMs(reference === null ? null : reference * limit)}`,
    met: ratio !== undefined && ratio <= limit,
    ratio,
  };
}

export function compare(exercise: Exercise, attempt: Figures, starter: Figures): Requirement[] {
  // The p99 of two seconds is one or two requests, which any hiccup of the machine would decide.
  const p90 = ({ trial }: Figures): number | null => trial.bystander?.latencyMs.p90 ?? null;
  const bystander = `GET ${bystanderPath(exercise)}`;
  const { overtimeMs } = attempt.audit;
  return [
    atMost(`${bystander} p90`, p90(attempt), p90(starter), BYSTANDER_LIMIT),
    atMost('the busy route, median', attempt.audit.medianMs, starter.audit.medianMs, ROUTE_LIMIT),
    // Work that was put off until after the measured time must be harmless too.
    ...(overtimeMs === null ? [] : [atMost(`${bystander}, later`, overtimeMs, p90(starter), OVERTIME_LIMIT)]),
  ];
}
