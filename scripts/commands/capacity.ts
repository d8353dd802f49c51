import type { Command } from 'commander';
import { addLoadOptions, addOutputOptions, addTargetOptions, repeated } from '../options.ts';
import { addSidesOptions, type CapacityOptions, wholeNumber } from '../study-options.ts';

export function capacity(program: Command): void {
  const command = program.command('capacity').description('find the highest even rate that holds an objective');
  addSidesOptions(command)
    .optionsGroup('Search:')
    .option('--slo <"metric<limit">', 'the objective; repeatable', repeated)
    .option('--rounds <count>', 'trials at each rate (default: 3)', wholeNumber(1, 25));
  addOutputOptions(addTargetOptions(addLoadOptions(command))).action(
    async (words: string[], options: CapacityOptions) =>
      (await import('../run-capacity.ts')).runCapacity(words, options),
  );
}
