// The workshop's commands that run no service.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../../lab/errors.ts';
import { paint, paragraph } from '../../lab/report/terminal/style.ts';
import { unknownName } from '../../lab/suggest.ts';
import { EXERCISES } from '../../workshop/catalog.ts';
import type { Exercise } from '../../workshop/exercise.ts';
import { solutionDir, starterDir } from '../../workshop/grader/service.ts';
import { chooseExercise, copyOf, type Home, nextExercise, openHome, startOver } from '../../workshop/learner/home.ts';
import { recordProgress, standingOf } from '../../workshop/learner/progress.ts';
import { blocks, listing, nextSteps, progressLine } from '../../workshop/learner/report.ts';
import { withCommands } from '../../workshop/learner/typed.ts';
import { shownPath } from '../conduct.ts';

export async function taskText(home: Home, exercise: Exercise): Promise<string> {
  const task = await readFile(join(starterDir(exercise), 'README.md'), 'utf8');
  return blocks(
    paint.bold(`${EXERCISES.indexOf(exercise) + 1}. ${exercise.name}: ${exercise.title}`),
    withCommands(task.replace(/^# .*/, '').trim()),
    `Your copy is in ${shownPath(copyOf(home, exercise)) || 'this folder'}`,
  );
}

/** As the default command, this also gets every mistyped one. */
export async function show(word: string | undefined, commands: string[]): Promise<void> {
  const names = EXERCISES.map(({ name }) => name);
  if (word !== undefined && !names.includes(word) && !/^\d+$/.test(word))
    throw new UsageError(unknownName('command or exercise', word, [...commands, ...names]));
  const home = await openHome();
  if (word === undefined && !nextExercise(home)) {
    console.log(blocks(progressLine(home.progress), nextSteps(['Now try your own service', 'diagnose --help'])));
    return;
  }
  const exercise = chooseExercise(home, word);
  const steps = nextSteps(
    ['Grade it', `workshop check ${exercise.name}`],
    ['Or on every save', `workshop watch ${exercise.name}`],
    ['Stuck', `workshop hint ${exercise.name}`],
  );
  console.log(blocks(progressLine(home.progress), await taskText(home, exercise), steps));
}

export async function list({ json }: { json?: boolean }): Promise<void> {
  const { progress } = await openHome();
  const rows = EXERCISES.map(({ name, title }) => ({ name, title, ...standingOf(progress, name) }));
  const text = blocks(listing(progress), progressLine(progress), nextSteps(['Read the next task', 'workshop']));
  console.log(json ? JSON.stringify(rows) : text);
}

export async function hint(word?: string): Promise<void> {
  const home = await openHome();
  const { name, hints } = chooseExercise(home, word);
  const hintsSeen = Math.min(standingOf(home.progress, name).hintsSeen + 1, hints.length);
  await recordProgress(home.dir, name, { hintsSeen });
  const shown = hints.slice(0, hintsSeen).map((text, i) => paragraph(text, `Hint ${i + 1} of 3: `));
  const more: [string, string] =
    hintsSeen < hints.length
      ? ['Another hint', `workshop hint ${name}`]
      : ['The solution', `workshop solution ${name}`];
  console.log(blocks(...shown, nextSteps(['Grade it', `workshop check ${name}`], more)));
}

export async function solution(word?: string): Promise<void> {
  const exercise = chooseExercise(await openHome(), word);
  const dir = solutionDir(exercise);
  const files = (await readdir(dir)).map(
    async (file) => `${paint.bold(`── ${file}`)}\n${(await readFile(join(dir, file), 'utf8')).trimEnd()}`,
  );
  console.log(
    blocks(
      `One solution of ${exercise.name} has these files. Your copy is untouched.`,
      ...(await Promise.all(files)),
      nextSteps(['Grade yours', `workshop check ${exercise.name}`]),
    ),
  );
}

export async function reset(word?: string): Promise<void> {
  const home = await openHome();
  const exercise = chooseExercise(home, word);
  const kept = await startOver(home, exercise);
  await recordProgress(home.dir, exercise.name, { passedAt: null, hintsSeen: 0 });
  console.log(
    blocks(
      `${exercise.name} is back at its start. Your attempt is kept in\n${shownPath(kept)}`,
      nextSteps(['Read the task', `workshop show ${exercise.name}`]),
    ),
  );
}
