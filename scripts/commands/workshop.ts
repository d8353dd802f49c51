import type { Command } from 'commander';

const browse = (): Promise<typeof import('../workshop/browse.ts')> => import('../workshop/browse.ts');
const grading = (): Promise<typeof import('../workshop/grading.ts')> => import('../workshop/grading.ts');
const running = (): Promise<typeof import('../workshop/running.ts')> => import('../workshop/running.ts');

export function workshop(program: Command): void {
  const parent = program
    .command('workshop')
    .description('exercises that are graded by measurement')
    .addHelpText('after', '\nAn exercise is a name or a number. The default is the first not yet passed.');
  const add = (name: string, description: string, isDefault = false): Command =>
    parent.command(`${name} [exercise]`, { isDefault }).description(description);

  add('show', 'show progress and the task (the default)', true)
    .allowExcessArguments()
    .action(async (name) =>
      (await browse()).show(
        name,
        parent.commands.map((each) => each.name()),
      ),
    );
  parent
    .command('list')
    .description('list the exercises')
    .option('--json', 'print JSON and nothing else')
    .action(async (options) => (await browse()).list(options));
  add('check', 'grade your copy')
    .option('--json', 'print the verdict as JSON and nothing else')
    .action(async (name, options) => (await grading()).check(name, options));
  add('watch', 'grade it again at every save').action(async (name) => (await grading()).watch(name));
  add('hint', 'give the next of three hints').action(async (name) => (await browse()).hint(name));
  add('diagnose', "diagnose your copy under the grader's load").action(async (name) =>
    (await running()).diagnose(name),
  );
  add('run', 'start your copy as a plain service')
    .option('--starter', 'start the untouched starter instead')
    .action(async (name, options) => (await running()).run(name, options));
  add('solution', 'print our solution').action(async (name) => (await browse()).solution(name));
  add('reset', 'start over, and keep your attempt').action(async (name) => (await browse()).reset(name));
  parent
    .command('verify [exercise...]')
    .description('prove that starters fail, solutions pass')
    .option('--json', 'print the verdicts as JSON and nothing else')
    .action(async (names, options) => (await grading()).verify(names, options));
}
