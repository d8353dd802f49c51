import type { Command } from 'commander';
import {
  addBudgetOption,
  addClinicOption,
  addLoadOptions,
  addOutputOptions,
  addTargetOptions,
  type RunOptions,
} from '../options.ts';

async function list(json: boolean | undefined): Promise<void> {
  const { importBuiltIns } = await import('../../lab/run/scenario-files.ts');
  const scenarios = (await importBuiltIns()).map(({ name, summary }) => ({ name, summary }));
  const lines = scenarios.map(({ name, summary }) => `  ${name.padEnd(18)}${summary}`);
  const how = process.env.npm_lifecycle_event === 'scenario' ? 'npm run scenario' : 'looplab scenario';
  console.log(
    json ? JSON.stringify(scenarios) : ['Scenarios:', ...lines, '', `Run one with: ${how} sync-crypto`].join('\n'),
  );
}

export function scenario(program: Command): void {
  const command = program
    .command('scenario')
    .description('run a lesson or a scenario file; with no name, list them')
    .argument('[name|file|all]')
    .option('--variant <a,b>', 'run only these variants');
  addBudgetOption(addTargetOptions(addLoadOptions(addClinicOption(command))));
  addOutputOptions(command).action(async (name: string | undefined, options: RunOptions) => {
    if (name === undefined) return list(options.json);
    if (name === 'all') return (await import('../run-all.ts')).runAll(options);
    const chosen = await (await import('../scenario-input.ts')).namedScenario(name, options);
    const [{ withLab }, { runVariants }] = await Promise.all([import('../conduct.ts'), import('../run-variants.ts')]);
    await withLab((lab) => runVariants(lab, 'scenario', chosen, options));
  });
}
