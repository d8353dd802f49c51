// The comparison of an attempt with the starter. Every limit is a ratio, so it holds on any machine.
import { formatMs } from '../../lab/format.ts';
import type { Trial } from '../../lab/run/record.ts';
import type { Exercise, Requirement } from '../exercise.ts';

/** A fix gains a factor of 20 or more, and the starter against itself a factor of 1. This lies between them. */
const BYSTANDER_LIMIT = 1 / 5;
/** Slices and threads cost the route itself a little. Making it wait, so that it is seldom in the way, costs far more. */
const ROUTE_LIMIT = 6;

export interface Figures {
  trial: Pick<Trial, 'load' | 'bystander'>;
  /** The median latency of the route under load. */
  routeMs: number | null;
}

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
  const bystander = `GET ${exercise.bystander ?? '/health'} p90`;
  const requirements = [
    atMost(bystander, p90(attempt), p90(starter), exercise.limit ?? BYSTANDER_LIMIT),
    atMost('the busy route, median', attempt.routeMs, starter.routeMs, ROUTE_LIMIT),
  ];
  // Work that was put off until after the measured time has not been shown to be harmless.
  if (!attempt.trial.load?.okPerSecond)
    requirements.push({
      label: 'replies in the measured time',
      measured: '0',
      reference: '',
      needed: '≥ 1',
      met: false,
    });
  return requirements;
}
