// The learner's folder: a copy of each exercise, the attempts that were reset, and the progress file.
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { messageOf, UsageError } from '../../lab/errors.ts';
import { fromUser } from '../../lab/paths.ts';
import { createRunFolder } from '../../lab/run/store.ts';
import { EXERCISES, exerciseNamed } from '../catalog.ts';
import type { Exercise } from '../exercise.ts';
import { starterDir } from '../grader/service.ts';
import { type Progress, readProgress, standingOf } from './progress.ts';

const FOLDER = 'looplab-workshop';

export interface Home {
  dir: string;
  progress: Progress;
}

export const copyOf = ({ dir }: Home, { name }: Exercise): string => join(dir, name);

/** The nearest one from here upwards, so that commands also work from inside it. Failing that, a new one here. */
function findHome(): string {
  for (let dir = fromUser(); ; dir = dirname(dir)) {
    if (existsSync(join(dir, FOLDER))) return join(dir, FOLDER);
    if (dir === dirname(dir)) return fromUser(FOLDER);
  }
}

/** The copy appears whole or not at all, and never replaces one that is there. */
async function layOut(home: Home, exercise: Exercise): Promise<void> {
  const copy = copyOf(home, exercise);
  if (existsSync(copy)) return;
  const draft = await mkdtemp(join(home.dir, '.new-'));
  try {
    await cp(starterDir(exercise), join(draft, 'copy'), { recursive: true });
    await rename(join(draft, 'copy'), copy);
  } catch (error) {
    // Another terminal may have been quicker.
    if (!existsSync(copy)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

export async function openHome(): Promise<Home> {
  const dir = findHome();
  const elsewhere = 'Run the workshop from a folder of your own.';
  if (dir.split(sep).includes('node_modules'))
    throw new UsageError(`${dir} is inside node_modules, where an update would delete your work. ${elsewhere}`);
  const home = { dir, progress: await readProgress(dir) };
  try {
    await mkdir(dir, { recursive: true });
    await Promise.all(EXERCISES.map((exercise) => layOut(home, exercise)));
  } catch (error) {
    throw new UsageError(`Cannot lay the workshop out in ${dir} (${messageOf(error)}). ${elsewhere}`);
  }
  return home;
}

/** The first that has not been passed. Given the one just passed, those that were skipped come last. */
export function nextExercise({ progress }: Home, after?: string): Exercise | undefined {
  const later = EXERCISES.slice(EXERCISES.findIndex(({ name }) => name === after) + 1);
  return [...later, ...EXERCISES].find(({ name }) => !standingOf(progress, name).passedAt);
}

/** The one named, else the one whose folder the learner is in, else the first that has not been passed. */
export function chooseExercise(home: Home, word: string | undefined): Exercise {
  if (word !== undefined) return exerciseNamed(word);
  const [folder] = relative(home.dir, fromUser()).split(sep);
  const chosen = EXERCISES.find(({ name }) => name === folder) ?? nextExercise(home);
  if (!chosen) throw new UsageError('Every exercise is passed. Name the one that you mean, such as "stock".');
  return chosen;
}

/** Starts an exercise afresh, and gives the folder that now holds the attempt. */
export async function startOver(home: Home, exercise: Exercise): Promise<string> {
  const copy = copyOf(home, exercise);
  const kept = await createRunFolder(join(home.dir, 'attempts'), exercise.name, new Date());
  // The folder itself stays, since a shell, an editor or a watch may be in it.
  await cp(copy, kept, { recursive: true, verbatimSymlinks: true });
  for (const entry of await readdir(copy)) await rm(join(copy, entry), { recursive: true });
  await cp(starterDir(exercise), copy, { recursive: true });
  return kept;
}
