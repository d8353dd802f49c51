import { EXIT, UsageError } from '../lab/errors.ts';
import { expectationLine } from '../lab/report/terminal/run.ts';
import { paint } from '../lab/report/terminal/style.ts';
import type { RunRecord } from '../lab/run/record.ts';
import { builtInNames } from '../lab/run/scenario-files.ts';
import { withLab } from './conduct.ts';
import type { RunOptions } from './options.ts';
import { runVariants } from './run-variants.ts';
import { namedScenario } from './scenario-input.ts';

/** Runs every built-in scenario, and says which expectations held. */
export async function runAll(options: RunOptions): Promise<void> {
  if (options.variant !== undefined)
    throw new UsageError('--variant needs one scenario: the variants differ between them.');
  const scenarios = await Promise.all(builtInNames().map((name) => namedScenario(name, options)));
  const records: RunRecord[] = [];
  await withLab(async (lab) => {
    for (const scenario of scenarios) {
      if (lab.signal.aborted) break;
      records.push(await runVariants(lab, 'scenario', scenario, options));
      if (!options.json) console.log();
    }
  });

  const outcomes = records.flatMap(({ expectations }) => expectations.map(({ outcome }) => outcome));
  const count = (outcome: string): number => outcomes.filter((each) => each === outcome).length;
  const print = options.json ? console.error : console.log;
  for (const { settings, expectations } of records)
    print([paint.bold(settings.scenario), ...expectations.map(expectationLine)].join('\n'));
  print(`\nExpectations: ${count('held')} held, ${count('missed')} missed, ${count('not applicable')} not applicable.`);
  if (count('missed') > 0) process.exitCode ??= EXIT.unmet;
}
