import { type Command, Option } from 'commander';
import { addBudgetOption, addLoadOptions, addOutputOptions, addTargetOptions } from '../options.ts';
import { addSidesOptions, type StudyOptions, wholeNumber } from '../study-options.ts';

export function study(program: Command): void {
  const command = program.command('study').description('compare variants, commands, commits or values of a knob');
  addSidesOptions(command)
    .optionsGroup('Method:')
    .option('--rounds <count>', 'trials of each variant (default: 16 to 20)', wholeNumber(2, 1000))
    .option('--seed <number>', 'of the order of trials (default: random)', wholeNumber(0, 2 ** 31))
    .option('--metric <metric>', 'also judge this; it decides a sweep');
  addBudgetOption(addTargetOptions(addLoadOptions(command))).addOption(
    new Option('--fail-on <verdict>', 'exit with 3 on this verdict or a worse one').choices(['worse', 'inconclusive']),
  );
  addOutputOptions(command).action(async (words: string[], options: StudyOptions) =>
    (await import('../run-study.ts')).runStudy(words, options),
  );
}
