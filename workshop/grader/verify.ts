import type { Lab } from '../../lab/run/lab.ts';
import type { Exercise } from '../exercise.ts';
import { grade, measureStarter, type Verdict } from './grade.ts';
import type { Figures } from './requirements.ts';
import { assembleSolution, starterDir } from './service.ts';

export interface Proof {
  starter: Verdict;
  solution: Verdict;
  /** Empty when the exercise is sound. */
  faults: string[];
}

function summary({ outcome, reason, requirements }: Verdict): string {
  const missed = requirements.filter(({ met }) => !met);
  const parts = missed.map(({ label, measured, needed }) => `${label} was ${measured}, needed ${needed}`);
  return [outcome, reason, ...parts].filter(Boolean).join(': ');
}

/** A starter must give right answers, and fail only on the fault that the exercise is about. */
export function faultsOf({ cause }: Exercise, starter: Verdict, solution: Verdict): string[] {
  const faults: string[] = [];
  const intended = cause ? starter.outcome === 'slow' && !starter.requirements[0].met : starter.outcome === 'blind';
  if (!intended) faults.push(`The starter did not fail as intended (${summary(starter)}).`);
  else if (cause && !starter.causes.includes(cause))
    faults.push(`The starter was diagnosed as ${starter.causes.join(' and ')}, not as ${cause}.`);
  if (solution.outcome !== 'passed') faults.push(`The solution did not pass (${summary(solution)}).`);
  return faults;
}

/** Grades the starter and the solution as attempts, against a separate trial of the starter that runs between them. */
export async function verifyExercise(lab: Lab, exercise: Exercise): Promise<Proof> {
  let measured: Promise<Figures> | undefined;
  const baseline = (): Promise<Figures> => (measured ??= measureStarter(lab, exercise));
  const starter = await grade(lab, exercise, starterDir(exercise), { baseline, findCulprits: true });
  const solution = await grade(lab, exercise, await assembleSolution(lab.workspace, exercise), { baseline });
  return { starter, solution, faults: faultsOf(exercise, starter, solution) };
}
