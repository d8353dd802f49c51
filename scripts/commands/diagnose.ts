import type { Command } from 'commander';
import { UsageError } from '../../lab/errors.ts';
import type { Scenario } from '../../lab/run/scenario.ts';
import {
  addBudgetOption,
  addClinicOption,
  addLoadOptions,
  addOutputOptions,
  addTargetOptions,
  type RunOptions,
} from '../options.ts';

const DURATION_SECONDS = 10;
const EXAMPLE = 'For example: looplab diagnose --path /work --bystander /health -- node server.js';

/** Before `--` may stand a scenario file, and after it a command. With no `--`, the words are one or the other. */
async function scenarioOf(words: string[], options: RunOptions): Promise<Scenario> {
  const { commandOf, namedScenario, typedScenario } = await import('../scenario-input.ts');
  const dashes = process.argv.indexOf('--');
  const commandLength =
    dashes !== -1
      ? process.argv.length - dashes - 1
      : options.path === undefined && words.length === 1
        ? 0
        : words.length;
  const [file, ...extra] = words.slice(0, words.length - commandLength);
  const command = commandLength > 0 ? commandOf(words.slice(-commandLength)) : undefined;
  if (extra.length > 0) throw new UsageError(`Unexpected "${extra[0]}" before "--".\n${EXAMPLE}`);
  if (file !== undefined)
    return namedScenario(file, command ? { cwd: '.', ...options } : options, command ? { command } : {});
  if (!command) throw new UsageError(`Give the command that starts the service.\n${EXAMPLE}`);
  if (options.path === undefined) throw new UsageError(`Give the route to load with --path.\n${EXAMPLE}`);
  return typedScenario({ command }, options);
}

export function diagnose(program: Command): void {
  const command = program
    .command('diagnose')
    .description('load your service, and name the cause and the line')
    .usage('[scenario-file] [options] -- <command…>')
    .argument('[command...]');
  addBudgetOption(addTargetOptions(addLoadOptions(addClinicOption(command))));
  addOutputOptions(command).action(async (words: string[], options: RunOptions) => {
    const scenario = await scenarioOf(words, options);
    scenario.durationSeconds ??= DURATION_SECONDS;
    const [{ withLab }, { runVariants }] = await Promise.all([import('../conduct.ts'), import('../run-variants.ts')]);
    await withLab((lab) => runVariants(lab, 'diagnose', scenario, options));
  });
}
