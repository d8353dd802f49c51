import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** A target: the leader of its process group, and the entry in the environment that all its descendants inherit. */
export interface ProcessTree {
  pid: number;
  marker: string;
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has already ended.
  }
}

/** Finds the descendants that left the process group, as daemons and detached children do. Linux only. */
function marked(marker: string): number[] {
  if (process.platform !== 'linux') return [];
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => {
      try {
        return pid > 0 && readFileSync(`/proc/${pid}/environ`).includes(`${marker}\0`);
      } catch {
        return false;
      }
    });
}

export function signalGroup({ pid }: ProcessTree, name: NodeJS.Signals): void {
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
  else signal(-pid, name);
}

export function killTree(tree: ProcessTree): void {
  signalGroup(tree, 'SIGKILL');
  for (const pid of marked(tree.marker)) signal(pid, 'SIGKILL');
}
