// One sitting: a fresh process of a service answers its quiz, and then takes the load.
import { setTimeout as sleep } from 'node:timers/promises';
import { LabError } from '../../lab/errors.ts';
import type { Lab } from '../../lab/run/lab.ts';
import { planTrial } from '../../lab/run/plan.ts';
import type { Trial } from '../../lab/run/record.ts';
import { runTrial } from '../../lab/run/trial.ts';
import { CompileError } from '../../lab/target/compile.ts';
import type { Exercise, Requirement } from '../exercise.ts';
import { Audit } from './audit.ts';
import { Client, PATIENCE_SECONDS } from './client.ts';
import { Failure } from './failure.ts';
import { buildService, bystanderPath, scenarioOf } from './service.ts';

const WARMUP_SECONDS = 0.3;
/** A crashed process's connections close a moment before its exit is known. */
const DYING_MS = 200;

export interface Sitting {
  trial: Trial;
  audit: Audit;
  /** From an exam that grades by itself. */
  observed: Requirement[] | null;
}

export interface SittingOptions {
  durationSeconds: number;
  findCulprits?: boolean;
}

/** The runner's own words speak of targets and of options that the workshop does not have. */
function crash({ message, detail }: LabError): Failure {
  if (message.includes('opened no HTTP server'))
    return new Failure('stuck', `The service did not listen on PORT within ${PATIENCE_SECONDS} s.`, detail);
  const said = message.includes('took no connections') ? 'The service ended while its answers were checked.' : message;
  return new Failure('crashed', said.replace('The target', 'The service'), detail);
}

export async function sit(lab: Lab, exercise: Exercise, sourceDir: string, options: SittingOptions): Promise<Sitting> {
  const { durationSeconds, findCulprits = false } = options;
  const service = await buildService(lab.workspace, exercise, sourceDir).catch((error) => {
    throw error instanceof CompileError ? new Failure('syntax', error.message) : error;
  });
  const { exam } = service;
  const scenario = {
    ...scenarioOf(exercise, service),
    durationSeconds,
    warmupSeconds: WARMUP_SECONDS,
    timeoutSeconds: PATIENCE_SECONDS,
    startTimeoutSeconds: PATIENCE_SECONDS,
  };
  const plan = await planTrial(lab.workspace, scenario, scenario.variants[0]);
  const audit = new Audit();
  let client: Client | undefined;
  let auditing: Promise<void> | undefined;
  let observed: Sitting['observed'] = null;
  let dropped: Failure | undefined;

  async function beforeLoad(origin: string): Promise<void> {
    client = new Client(origin, lab.signal);
    try {
      await exam.quiz(client);
      observed = (await exam.observe?.(client)) ?? null;
    } catch (error) {
      // A lost connection is most often a crash. The runner then finds the process gone, and has its stderr.
      if (!(error instanceof Failure) || error.outcome !== 'shed') throw error;
      dropped = error;
      await sleep(DYING_MS);
    }
  }
  function trialStarted(): void {
    auditing = client && audit.run(client, exam, bystanderPath(exercise), plan.warmupMs + plan.durationMs);
  }

  try {
    const trial = await runTrial(lab, { ...plan, findCulprits, beforeLoad, afterLoad: async () => auditing }, [
      { trialStarted },
    ]);
    if (dropped) throw dropped;
    return { trial, audit, observed };
  } catch (error) {
    throw error instanceof LabError && !(error instanceof Failure) ? crash(error) : error;
  } finally {
    await client?.close();
  }
}
