// Runs the trials of a capacity search.
import { type Budget, budgetText } from '../analysis/budgets.ts';
import type { TrialPlan } from '../run/plan.ts';
import type { Trial } from '../run/record.ts';
import type { Run } from '../run/run.ts';
import type { Step } from '../run/study-record.ts';
import { nextRate, resultOf, roundRate, stepOf } from './capacity.ts';
import { refuseAllFailed } from './rounds.ts';
import { slim } from './slim.ts';
import { durationFor } from './timing.ts';

/** About as many rates as a search tries. */
export const USUAL_STEPS = 5;
/** The first rate, as a share of what the variant answers flat out. */
const FIRST_SHARE = 0.7;
const SCOUT_MS = 1000;
/** The least warm-up, in times that the server takes for a reply. */
const WARMUP_REPLIES = 1.2;

export interface Search {
  objectives: Budget[];
  /** Trials at each rate. The median decides. */
  rounds: number;
  /** Lengthens trials at low rates, for enough samples. Off where the user set a duration. */
  stretch: boolean;
}

export async function runSearch(run: Run, plans: TrialPlan[], { objectives, rounds, stretch }: Search): Promise<void> {
  const searches = plans.map((plan) => ({ plan, steps: [] as Step[], round: 0, warmupMs: plan.warmupMs }));
  const note = (): void => {
    const results = searches.map(({ plan, steps }) => resultOf(plan.variant, steps));
    run.record.capacity = { objectives: objectives.map(budgetText), results };
  };
  type Own = (typeof searches)[number];

  async function trialOf(own: Own, over: Partial<TrialPlan>): Promise<Trial> {
    const trial = await run.trial({ ...own.plan, round: ++own.round, findCulprits: false, ...over });
    slim(trial, plans.length * rounds * USUAL_STEPS);
    if (own.round === 1) refuseAllFailed([trial]);
    return trial;
  }

  async function firstRate(own: Own): Promise<number> {
    const scout = await trialOf(own, { durationMs: Math.min(SCOUT_MS, own.plan.durationMs) });
    // Until a slow route's first replies arrive, its throughput would pass for a backlog.
    own.warmupMs = Math.max(
      own.warmupMs,
      (scout.server.latencyMs.p90 ?? scout.load?.latencyMs.p50 ?? 0) * WARMUP_REPLIES,
    );
    return own.plan.load.rate ?? roundRate((scout.load?.okPerSecond ?? 0) * FIRST_SHARE);
  }

  async function tryRate(own: Own, rate: number): Promise<Step> {
    const { load, durationMs } = own.plan;
    const over = {
      load: { requests: load.requests, rate },
      warmupMs: own.warmupMs,
      durationMs: stretch ? durationFor(rate, durationMs) : durationMs,
    };
    const trials: Trial[] = [];
    const majority = (held: boolean): boolean =>
      trials.filter((trial) => stepOf(rate, [trial], objectives).held === held).length > rounds / 2;
    // Once most of the rounds agree, the rest could not move the median across the limit.
    while (trials.length < rounds && !majority(true) && !majority(false)) trials.push(await trialOf(own, over));
    return stepOf(rate, trials, objectives);
  }

  note();
  // The variants take turns, so that a slow spell of the machine does not fall on one of them.
  for (let open = searches; open.length > 0; open = open.filter(({ steps }) => nextRate(steps) !== null)) {
    for (const own of open) {
      own.steps.push(await tryRate(own, own.steps.length > 0 ? (nextRate(own.steps) as number) : await firstRate(own)));
      note();
    }
  }
}
