// The workshop's commands that grade.
import { EXIT } from '../../lab/errors.ts';
import { plural } from '../../lab/format.ts';
import { paint } from '../../lab/report/terminal/style.ts';
import type { Lab } from '../../lab/run/lab.ts';
import { EXERCISES, exerciseNamed } from '../../workshop/catalog.ts';
import type { Exercise } from '../../workshop/exercise.ts';
import { grade, type Verdict } from '../../workshop/grader/grade.ts';
import { verifyExercise } from '../../workshop/grader/verify.ts';
import { chooseExercise, copyOf, type Home, nextExercise, openHome } from '../../workshop/learner/home.ts';
import { recordProgress } from '../../workshop/learner/progress.ts';
import { blocks, nextSteps, PROOF_HEAD, progressLine, proofText, verdictText } from '../../workshop/learner/report.ts';
import { fingerprint, nextSave } from '../../workshop/learner/saves.ts';
import { withLab } from '../conduct.ts';
import { taskText } from './browse.ts';

function untilInterrupted(use: (lab: Lab) => Promise<void>): Promise<void> {
  return withLab((lab) =>
    use(lab).catch((error) => {
      if (!lab.signal.aborted) throw error;
      process.exitCode = EXIT.interrupted;
    }),
  );
}

async function gradeCopy(lab: Lab, home: Home, exercise: Exercise): Promise<Verdict> {
  console.error(paint.dim(`Checking ${exercise.name}…`));
  const verdict = await grade(lab, exercise, copyOf(home, exercise));
  if (verdict.outcome === 'passed')
    home.progress = await recordProgress(home.dir, exercise.name, { passedAt: new Date().toISOString() });
  return verdict;
}

function advice(home: Home, { exercise, outcome }: Verdict): string {
  const step = (label: string, verb: string): [string, string] => [label, `workshop ${verb} ${exercise}`];
  if (outcome === 'passed') {
    const next = nextExercise(home, exercise);
    const onward: [string, string] = next ? ['Next', `workshop show ${next.name}`] : ['Next', 'workshop'];
    return blocks(progressLine(home.progress), nextSteps(step('Compare with ours', 'solution'), onward));
  }
  if (outcome === 'slow') return nextSteps(step('Find the cause', 'diagnose'), step('Take a hint', 'hint'));
  if (outcome === 'blind') return nextSteps(step('Take a hint', 'hint'));
  if (outcome === 'syntax') return nextSteps(step('Mend it, then', 'check'), step('Or start over', 'reset'));
  return nextSteps(step('Reread the task', 'show'), step('Try it by hand', 'run'));
}

export async function check(word: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const home = await openHome();
  const exercise = chooseExercise(home, word);
  await untilInterrupted(async (lab) => {
    const verdict = await gradeCopy(lab, home, exercise);
    console.log(json ? JSON.stringify(verdict) : blocks(verdictText(verdict), advice(home, verdict)));
    if (verdict.outcome !== 'passed') process.exitCode = EXIT.unmet;
  });
}

/** Grades at once and after each save. A pass moves on to the next exercise. */
export async function watch(word?: string): Promise<void> {
  const home = await openHome();
  let exercise = chooseExercise(home, word);
  await untilInterrupted(async (lab) => {
    for (;;) {
      // Taken first, so that a save during the check is graded after it.
      let graded = await fingerprint(copyOf(home, exercise));
      const verdict = await gradeCopy(lab, home, exercise);
      console.log(verdictText(verdict));
      if (verdict.outcome === 'passed') {
        console.log(`\n${progressLine(home.progress)}`);
        const next = nextExercise(home, exercise.name);
        if (!next) return;
        exercise = next;
        graded = await fingerprint(copyOf(home, exercise));
        console.log(`\n${await taskText(home, exercise)}`);
      } else console.log(`\n${advice(home, verdict)}`);
      console.log(paint.dim(`\nWatching ${exercise.name}. Save a file to grade it; Ctrl-C stops.\n`));
      await nextSave(copyOf(home, exercise), graded, lab.signal);
    }
  });
}

export async function verify(words: string[], { json }: { json?: boolean }): Promise<void> {
  const exercises = words.length > 0 ? words.map(exerciseNamed) : EXERCISES;
  await untilInterrupted(async (lab) => {
    if (!json) console.log(paint.dim(PROOF_HEAD));
    const proofs = [];
    for (const exercise of exercises) {
      const proof = await verifyExercise(lab, exercise);
      proofs.push(proof);
      if (!json) console.log(proofText(proof));
    }
    const unsound = proofs.filter(({ faults }) => faults.length > 0).length;
    const closing =
      unsound > 0
        ? `${plural(unsound, 'exercise')} did not grade as intended.`
        : 'Every starter fails for its intended reason, and every solution passes.';
    console.log(
      json
        ? JSON.stringify(proofs)
        : `\n× is the bystander's p90 over that of a separate trial of the starter.\n${closing}`,
    );
    if (unsound > 0) process.exitCode = EXIT.unmet;
  });
}
