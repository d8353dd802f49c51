// Runs services and load for the benchmarks, with and without the lab's probe.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { StreamStats } from '../lab/analysis/stream.ts';
import { now } from '../lab/clock.ts';
import type { StreamSpec } from '../lab/load/protocol.ts';
import { inPackage } from '../lab/paths.ts';
import type { Lab } from '../lab/run/lab.ts';
import type { TrialPlan } from '../lab/run/plan.ts';
import type { Stream } from '../lab/run/record.ts';
import { freePort } from '../lab/target/free-port.ts';
import { killTree } from '../lab/target/process-tree.ts';

const TIMEOUT_MS = 10_000;
export const OFFLINE = { NO_INSIGHT: '1', NO_UPDATE_NOTIFIER: '1', K6_NO_USAGE_REPORT: 'true' };

export const service = (name: string): string => inPackage('bench/services', name);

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
  const env = { ...process.env, ...OFFLINE, PORT: String(port), LOOPLAB_BENCH: `${process.pid}-${port}` };
  const child = spawn(command[0], command.slice(1), {
    cwd: lab.workspace.dir,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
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
export function labPlan(file: string, load: StreamSpec, warmupMs: number, durationMs: number): TrialPlan {
  const target = { command: [process.execPath, file], cwd: inPackage('bench'), env: {} };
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
