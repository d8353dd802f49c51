import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { LabError } from '../errors.ts';
import type { Lab } from '../run/lab.ts';
import { killTree } from '../target/process-tree.ts';
import { describeExit } from '../target/target.ts';

const MARKER = 'LOOPLAB_SETUP';

/** Runs a shell command to its end, with its output on stderr. Nothing that it started outlives it. */
export async function runSetup({ workspace, signal }: Lab, command: string, cwd: string, name: string): Promise<void> {
  signal.throwIfAborted();
  const child = spawn(command, {
    cwd,
    shell: true,
    env: { ...process.env, [MARKER]: workspace.dir },
    detached: process.platform !== 'win32',
    stdio: ['ignore', 2, 2],
  });
  await once(child, 'spawn');
  const tree = { pid: child.pid as number, marker: `${MARKER}=${workspace.dir}` };
  const release = workspace.guard(tree);
  try {
    const [code, endedBy] = await once(child, 'exit', { signal });
    if (code !== 0) throw new LabError(`--setup ${describeExit({ code, signal: endedBy })} for ${name}.`);
  } finally {
    killTree(tree);
    release();
  }
}
