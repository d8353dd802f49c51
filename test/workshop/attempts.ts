import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { Lab } from '../../lab/run/lab.ts';
import { exerciseNamed } from '../../workshop/catalog.ts';
import { grade, measureStarter } from '../../workshop/grader/grade.ts';
import { solutionDir, starterDir } from '../../workshop/grader/service.ts';
import { folder } from '../support.ts';

/** A file's new text, or [old, new] pairs to replace in it. */
export function edit(file, change) {
  if (typeof change === 'string') return writeFileSync(file, change);
  let text = readFileSync(file, 'utf8');
  for (const [old, replacement] of change) {
    if (!text.includes(old)) throw new Error(`${file} has no "${old}"`);
    text = text.replace(old, () => replacement);
  }
  writeFileSync(file, text);
}

export const solved = (name, file) => readFileSync(join(solutionDir(exerciseNamed(name)), file), 'utf8');

/** Gives a function that grades an edited starter, or with `fromSolution` an edited solution. */
export function grader() {
  let lab: Lab;
  const baselines = {};
  beforeAll(async () => {
    lab = await Lab.open();
  });
  afterAll(() => lab.close());
  return (name, edits, fromSolution = false) => {
    const exercise = exerciseNamed(name);
    const dir = folder();
    cpSync(starterDir(exercise), dir, { recursive: true });
    if (fromSolution) cpSync(solutionDir(exercise), dir, { recursive: true });
    for (const [file, change] of Object.entries(edits)) edit(join(dir, file), change);
    return grade(lab, exercise, dir, { baseline: () => (baselines[name] ??= measureStarter(lab, exercise)) });
  };
}
