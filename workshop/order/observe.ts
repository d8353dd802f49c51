import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Lab } from '../../lab/run/lab.ts';
import { CompileError } from '../../lab/target/compile.ts';
import { prepareScript, prepareTracer } from './prepare.ts';
import { MODULE_SYSTEMS, type ModuleSystem, type Order, type Outcome, type SystemResult } from './result.ts';
import { type RunSpec, runOnce } from './run-once.ts';

export const DEFAULT_RUNS = 30;
/** Unless a number of runs was asked for, a slow script gets only as many as start within this time. */
const PATIENCE_MS = 5000;
const SLACKS_MS = [0, 1, 0, 3];

export interface Observation {
  runs?: number;
  timeoutMs: number;
  onRun?(system: ModuleSystem, done: number): void;
}

const keyOf = ({ lines, ending, exitCode }: Outcome): string =>
  JSON.stringify([lines.map(({ text }) => text), ending, exitCode]);
const wasStopped = ({ ending }: Outcome): boolean => ending === 'timeout' || ending === 'output-limit';

/** The tracer's microseconds could tip a race, so orders are counted on plain `node`, one process at a time. */
async function count(lab: Lab, spec: RunSpec, runs: number | undefined, onRun: (done: number) => void) {
  const orders = new Map<string, Order>();
  const deadline = performance.now() + (runs === undefined ? PATIENCE_MS : Number.POSITIVE_INFINITY);
  for (let done = 0; done < (runs ?? DEFAULT_RUNS) && performance.now() < deadline; done++) {
    onRun(done);
    const outcome = await runOnce(lab, spec);
    const order = orders.get(keyOf(outcome)) ?? { ...outcome, count: 0, traced: false };
    order.count++;
    orders.set(keyOf(outcome), order);
    if (wasStopped(outcome)) break;
  }
  return [...orders.values()].sort((a, b) => b.count - a.count);
}

/**
 * Gives each order the places from a traced run that printed the very same lines. A rare order may get none. The tracer
 * is slow enough to let a timer win every close race, so some tries give that time back.
 */
async function trace(lab: Lab, spec: RunSpec, orders: Order[], tries: number): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  const outcomes: Outcome[] = [];
  const wanted = (): boolean => orders.some(({ traced }) => !traced) && !outcomes.some(wasStopped);
  do {
    const outcome = await runOnce(lab, { ...spec, slackMs: SLACKS_MS[outcomes.length % SLACKS_MS.length] });
    outcomes.push(outcome);
    const order = orders.find((candidate) => !candidate.traced && keyOf(candidate) === keyOf(outcome));
    if (order) Object.assign(order, { lines: outcome.lines, traced: true });
  } while (outcomes.length < tries && wanted() && performance.now() < deadline);
  // A script that prints the time never repeats itself, and would otherwise show no trace at all.
  if (!orders.some(({ traced }) => traced)) orders.push({ ...outcomes[0], count: 0, traced: true });
}

/** Runs a file in fresh processes under both module systems. */
export async function observe(lab: Lab, file: string, observation: Observation): Promise<SystemResult[]> {
  const dir = await mkdtemp(join(lab.workspace.dir, 'order-'));
  const tracer = await prepareTracer(dir);
  const results: SystemResult[] = [];
  for (const system of MODULE_SYSTEMS) {
    try {
      const spec = { script: await prepareScript(file, system, dir), timeoutMs: observation.timeoutMs };
      const orders = await count(lab, spec, observation.runs, (done) => observation.onRun?.(system, done));
      const runs = orders.reduce((sum, order) => sum + order.count, 0);
      await trace(lab, { ...spec, tracer }, orders, 3 * runs);
      results.push({ system, skipped: null, runs, orders });
    } catch (error) {
      // Top-level await suits only one system. A file that suits neither is bad input.
      if (!(error instanceof CompileError) || results[0]?.skipped) throw error;
      results.push({ system, skipped: error.message, runs: 0, orders: [] });
    }
  }
  return results;
}
