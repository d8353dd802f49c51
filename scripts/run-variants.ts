import { judgeExpectation } from '../lab/analysis/expectations.ts';
import { progress } from '../lab/report/terminal/progress.ts';
import { underClinic } from '../lab/run/clinic.ts';
import type { Lab } from '../lab/run/lab.ts';
import { planTrial, settingsOf } from '../lab/run/plan.ts';
import type { RunRecord } from '../lab/run/record.ts';
import type { Scenario } from '../lab/run/scenario.ts';
import { conduct } from './conduct.ts';
import type { RunOptions } from './options.ts';

/** One trial of each variant, as `scenario` and `diagnose` run them, and then any under clinic. */
export async function runVariants(lab: Lab, mode: string, scenario: Scenario, options: RunOptions): Promise<RunRecord> {
  const plans = await Promise.all(scenario.variants.map((variant) => planTrial(lab.workspace, scenario, variant)));
  const { clinic, variant } = options;
  const examined = clinic === undefined ? [] : variant === undefined ? plans.slice(0, 1) : plans;
  const secondOpinions = examined.map((plan) => underClinic(clinic as string, plan, lab.workspace.probe));
  return conduct(
    lab,
    {
      settings: settingsOf(mode, scenario),
      observers: [progress(scenario.name, plans.length + secondOpinions.length)],
      budgets: scenario.budgets,
      async work(run) {
        for (const plan of plans) await run.trial(plan);
        for (const [i, planIn] of secondOpinions.entries()) await run.trial(planIn(run.dir, `clinic-${i + 1}`));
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
