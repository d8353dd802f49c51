// Runs a study's rounds, and concludes from those that finished.
import { describeFailures } from '../analysis/warnings.ts';
import { LabError } from '../errors.ts';
import type { TrialPlan } from '../run/plan.ts';
import type { RunRecord, Trial } from '../run/record.ts';
import type { Run } from '../run/run.ts';
import { judge } from './judge.ts';
import { roundOrders } from './order.ts';
import { seriesOf } from './series.ts';
import { slim } from './slim.ts';
import { judgeSweep, type Knob } from './sweep.ts';

export interface Design {
  rounds: number;
  seed: number;
  metrics: string[];
  /** The metric that decides a sweep. */
  metric: string;
  knob?: Knob;
  failOn: string[];
}

/** A mistyped route or a missing token should not cost the whole study's time. */
export function refuseAllFailed(trials: Trial[]): void {
  const [{ load }] = trials;
  if (load && load.failed > 0 && trials.every((trial) => trial.load?.ok === 0))
    throw new LabError(
      `No request got a good reply (${describeFailures(load)}), so there is nothing to measure. Check --path, --method and --header.`,
    );
}

export function conclude(record: RunRecord, { rounds, seed, metrics: planned, metric, knob, failOn }: Design): void {
  const names = record.settings.variants.map(({ name }) => name);
  const series = seriesOf(record.trials, names);
  const { metrics, confidence, comparisons } = judge(series, planned);
  const finishedRounds = series[0].trials.length;
  record.comparisons = comparisons;
  record.study = { rounds, finishedRounds, seed, metrics, confidence, failOn };
  if (knob && finishedRounds > 0) record.sweep = judgeSweep(knob, series, metric, metrics);
}

/** No verdict is made before the end: looking after every round, and stopping at a good one, finds false winners. */
export async function runRounds(run: Run, plans: TrialPlan[], design: Design): Promise<void> {
  conclude(run.record, design);
  for (const [index, order] of roundOrders(plans, design.rounds, design.seed).entries()) {
    for (const plan of order)
      slim(await run.trial({ ...plan, round: index + 1, findCulprits: false }), plans.length * design.rounds);
    if (index === 0) refuseAllFailed(run.record.trials);
  }
}
