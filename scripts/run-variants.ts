import { judgeExpectation } from '../lab/analysis/expectations.ts';
import { progress } from '../lab/report/terminal/progress.ts';
import type { Lab } from '../lab/run/lab.ts';
import { planTrial, settingsOf } from '../lab/run/plan.ts';
import type { RunRecord } from '../lab/run/record.ts';
import type { Scenario } from '../lab/run/scenario.ts';
import { conduct } from './conduct.ts';
import type { RunOptions } from './options.ts';

/** One trial of each variant, as `scenario` and `diagnose` run them. */
export async function runVariants(lab: Lab, mode: string, scenario: Scenario, options: RunOptions): Promise<RunRecord> {
  const plans = await Promise.all(scenario.variants.map((variant) => planTrial(lab.workspace, scenario, variant)));
  return conduct(
    lab,
    {
      settings: settingsOf(mode, scenario),
      observers: [progress(scenario.name, plans.length)],
      budgets: scenario.budgets,
      async work(run) {
        for (const plan of plans) await run.trial(plan);
      },
      conclude(record) {
        record.expectations = (scenario.expect ?? []).map((each) =>
          judgeExpectation(each, record.trials, record.environment.cores),
        );
      },
    },
    options,
  );
}
