import { type Budget, parseBudget } from '../lab/analysis/budgets.ts';
import { metricInfo } from '../lab/analysis/metrics.ts';
import { UsageError } from '../lab/errors.ts';
import { formatSpan } from '../lab/format.ts';
import { renderCapacity } from '../lab/report/terminal/capacity.ts';
import { progress } from '../lab/report/terminal/progress.ts';
import { settingsOf } from '../lab/run/plan.ts';
import { runSearch, USUAL_STEPS } from '../lab/study/search.ts';
import { conduct, withLab } from './conduct.ts';
import { prepare, refuseUnmeasured, sidesScenario } from './study-input.ts';
import type { CapacityOptions } from './study-options.ts';

const DEFAULTS = { rounds: 3, durationSeconds: 3 };
const EXAMPLE = 'For example: looplab capacity --path /work --slo "load.latencyMs.p99<50" -- node server.js';

/** The search takes it that what holds at one rate holds at every lower one. */
function objectiveOf(text: string): Budget {
  const objective = parseBudget(text);
  if (objective.operator.startsWith('<') && metricInfo(objective.metric).better === 'lower') return objective;
  throw new UsageError(`--slo takes an upper limit on something that load makes worse, not "${text}".\n${EXAMPLE}`);
}

export async function runCapacity(words: string[], options: CapacityOptions): Promise<void> {
  const { slo, rounds = DEFAULTS.rounds } = options;
  if (!slo) throw new UsageError(`Give the objective with --slo.\n${EXAMPLE}`);
  const objectives = slo.map(objectiveOf);
  const given = await sidesScenario(words, options, EXAMPLE);
  refuseUnmeasured(given, slo);
  const search = { objectives, rounds, stretch: given.durationSeconds === undefined };
  given.durationSeconds ??= DEFAULTS.durationSeconds;

  await withLab(async (lab) => {
    const { scenario, plans, trialMs } = await prepare(lab, given, options);
    const time = formatSpan(plans.length * USUAL_STEPS * rounds * trialMs);
    console.error(`The search will take roughly ${time}, and longer at rates under 30/s.`);
    await conduct(
      lab,
      {
        settings: settingsOf('capacity', scenario),
        observers: [progress(scenario.name, null)],
        work: (run) => runSearch(run, plans, search),
        render: renderCapacity,
      },
      options,
    );
  });
}
