import { describeFailures } from '../../lab/analysis/warnings.ts';
import { LabError } from '../../lab/errors.ts';
import { plural } from '../../lab/format.ts';
import type { Lab } from '../../lab/run/lab.ts';
import type { Cause, Trial } from '../../lab/run/record.ts';
import type { Exercise, Requirement } from '../exercise.ts';
import { PATIENCE_SECONDS } from './client.ts';
import { Failure, type Outcome } from './failure.ts';
import { compare, type Figures } from './requirements.ts';
import { starterDir } from './service.ts';
import { sit } from './sitting.ts';

const ATTEMPT_SECONDS = 2;
/** A starter is slow all the time, so a short look is enough. So it is for a service that its exam has graded. */
const GLANCE_SECONDS = 1;

export interface Verdict {
  exercise: string;
  outcome: Outcome;
  /** Why the attempt failed before it could be compared. */
  reason: string | null;
  /** The end of a crashed service's stderr. */
  detail: string;
  requirements: Requirement[];
  /** The attempt's own figures. */
  figures: { loopDelayP99Ms: number | null; utilization: number | null; poolWaitP99Ms: number | null } | null;
  /** What the lab diagnosed, if it was asked to. */
  causes: Cause[];
}

export interface GradeOptions {
  /** Gives the starter's figures. The default measures them afresh. */
  baseline?(): Promise<Figures>;
  findCulprits?: boolean;
}

export async function measureStarter(lab: Lab, exercise: Exercise): Promise<Figures> {
  return await sit(lab, exercise, starterDir(exercise), { durationSeconds: GLANCE_SECONDS }).catch((error) => {
    if (!(error instanceof Failure)) throw error;
    const advice = 'If the machine is very busy, try again. Your code is not the cause.';
    throw new LabError(
      `The starter of ${exercise.name} could not be measured: ${error.message}\n${advice}`,
      error.detail,
    );
  });
}

function requireEveryReply(trial: Trial): void {
  for (const stream of [trial.load, trial.bystander]) {
    if (stream?.failed) {
      const count = plural(stream.failed, 'request');
      throw new Failure('shed', `Under load, ${count} failed (${describeFailures(stream)}). All must be answered.`);
    }
    if (stream?.unfinished) {
      const count = plural(stream.unfinished, 'request');
      throw new Failure('stuck', `Under load, ${count} got no reply within ${PATIENCE_SECONDS} s.`);
    }
  }
}

/** Grades the service in `sourceDir`. The starter is measured only once the attempt's answers have proved right. */
export async function grade(
  lab: Lab,
  exercise: Exercise,
  sourceDir: string,
  options: GradeOptions = {},
): Promise<Verdict> {
  const { baseline = () => measureStarter(lab, exercise), findCulprits } = options;
  const blank = { exercise: exercise.name, reason: null, detail: '', requirements: [], figures: null, causes: [] };
  try {
    const durationSeconds = exercise.cause ? ATTEMPT_SECONDS : GLANCE_SECONDS;
    const { trial, audit, observed } = await sit(lab, exercise, sourceDir, { durationSeconds, findCulprits });
    requireEveryReply(trial);
    await audit.verify();
    const requirements = observed ?? compare(exercise, { trial, audit }, await baseline());
    const { loop, pool, diagnosis } = trial;
    return {
      ...blank,
      outcome: requirements.every(({ met }) => met) ? 'passed' : observed ? 'blind' : 'slow',
      requirements,
      figures: { loopDelayP99Ms: loop.delayMs.p99, utilization: loop.utilization, poolWaitP99Ms: pool.waitMs.p99 },
      causes: findCulprits ? diagnosis.findings.map(({ cause }) => cause) : [],
    };
  } catch (error) {
    lab.signal.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
    return { ...blank, outcome: error.outcome, reason: error.message, detail: error.detail };
  }
}
