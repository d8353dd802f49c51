// Runs services and load for the benchmarks, with and without the lab's probe.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { StreamStats } from '../lab/analysis/stream.ts';
import { now } from '../lab/clock.ts';
import type { StreamSpec } from '../lab/load/protocol.ts';
import { inPackage } from '../lab/paths.ts';
import { CLINIC_OFFLINE } from '../lab/run/clinic.ts';
import type { Lab } from '../lab/run/lab.ts';
import type { TrialPlan } from '../lab/run/plan.ts';
import type { RunRecord, Stream } from '../lab/run/record.ts';
import { freePort } from '../lab/target/free-port.ts';
import { killTree } from '../lab/target/process-tree.ts';

const TIMEOUT_MS = 10_000;

export const serviceFile = (name: string): string => inPackage('bench/services', name);
export const service = (name: string, ...args: string[]): string[] => [process.execPath, serviceFile(name), ...args];

export function get(path: string, pace: { connections: number } | { rate: number }): StreamSpec {
  return { requests: [{ method: 'GET', path, headers: {}, body: null, weight: 1 }], ...pace };
}

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Runs `use` against a command that has no probe in it, and ends the command's whole tree afterwards. */
export async function withService<Result>(
  lab: Lab,
  command: string[],
  use: (origin: string, child: ChildProcess) => Promise<Result>,
): Promise<Result> {
  await lab.quiet();
  const port = await freePort();
  const env = { ...process.env, ...CLINIC_OFFLINE, PORT: String(port), LOOPLAB_BENCH: `${process.pid}-${port}` };
  const child = spawn(command[0], command.slice(1), {
    cwd: lab.workspace.dir,
    env,
    detached: true,
    stdio: 'ignore',
  });
  const tree = { pid: child.pid as number, marker: `LOOPLAB_BENCH=${env.LOOPLAB_BENCH}` };
  const release = lab.workspace.guard(tree);
  try {
    for (const deadline = now() + 30_000; !(await accepts(port)); await sleep(20)) {
      if (now() > deadline || child.exitCode !== null) throw new Error(`${command.join(' ')} did not listen`);
    }
    return await use(`http://127.0.0.1:${port}`, child);
  } finally {
    killTree(tree);
    release();
  }
}

/** The lab's load generator by itself. */
export async function drive(
  lab: Lab,
  origin: string,
  spec: StreamSpec,
  warmupMs: number,
  durationMs: number,
): Promise<Stream> {
  const generator = lab.generators.for('load', spec);
  await generator.open({ origin, spec, timeoutMs: TIMEOUT_MS });
  const window = { start: now() + warmupMs, end: now() + warmupMs + durationMs };
  const stats = new StreamStats(window, spec.rate !== undefined);
  generator.start(window.start - warmupMs, window.end, (replies) => stats.add(replies));
  while (!generator.drained) await sleep(20);
  await generator.stop();
  return stats.summary();
}

/** A trial as `looplab diagnose` plans it. */
export function labPlan(command: string[], load: StreamSpec, warmupMs: number, durationMs: number): TrialPlan {
  const target = { command, cwd: inPackage('bench'), env: {} };
  const waits = { timeoutMs: TIMEOUT_MS, startTimeoutMs: 30_000 };
  return {
    variant: 'lab',
    round: 1,
    target,
    load,
    bystander: null,
    warmupMs,
    durationMs,
    findCulprits: true,
    ...waits,
  };
}

export const exec = promisify(execFile);

export interface Outcome {
  stdout: string;
  /** From the start of the process to its exit. */
  ms: number;
  /** When it last printed, on the wall clock. */
  printedAt: number;
  peakMb: number;
}

/** Runs the command line as a user does, in a folder that goes when the lab closes. */
export async function looplab(lab: Lab, args: string[]): Promise<Outcome> {
  const began = now();
  const words = ['--require', serviceFile('peak.cjs'), inPackage('dist/looplab.js'), ...args];
  const running = exec(process.execPath, words, { cwd: lab.workspace.dir, maxBuffer: 2 ** 28 });
  let printedAt = 0;
  running.child.stdout?.on('data', () => {
    printedAt = Date.now();
  });
  const { stdout, stderr } = await running;
  return { stdout, ms: now() - began, printedAt, peakMb: Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024 };
}

/** The same for a command that makes a run. */
export async function recorded(
  lab: Lab,
  [name, ...args]: string[],
): Promise<Outcome & { record: RunRecord; dir: string }> {
  const outcome = await looplab(lab, [name, '--json', ...args]);
  const record: RunRecord = JSON.parse(outcome.stdout);
  return { ...outcome, record, dir: join(lab.workspace.dir, 'runs', record.id) };
}
