import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { eventually, folder, httpService, start } from '../support.ts';

const NOTE_PID = `const notePid = (pid) => require('node:fs').appendFileSync('pids', pid + '\\n'); notePid(process.pid);`;

/** Starts a scenario whose first variant is sound, and whose second has the fault. */
export function startFaulty({ handle = `response.end('ok');`, setup = '', flags = '', args = [], env = {} }) {
  const scenario = {
    load: { path: '/', rate: 50 },
    warmupSeconds: 0,
    durationSeconds: 0.2,
    timeoutSeconds: 1,
    variants: [
      { name: 'sound', command: 'node sound.cjs' },
      { name: 'faulty', command: `node ${flags} faulty.cjs` },
    ],
  };
  const files = {
    'sound.cjs': httpService(`response.end('ok');`, NOTE_PID),
    'faulty.cjs': httpService(handle, `${NOTE_PID}\n${setup}`),
    'pair.json': JSON.stringify(scenario),
    'tmp/.keep': '',
  };
  const cwd = folder(files);
  return start(['scenario', 'pair.json', ...args], { cwd, env: { ...env, TMPDIR: join(cwd, 'tmp') } });
}

/** A process that has ended but has not been reaped counts as gone. */
function running(pid) {
  try {
    process.kill(Number(pid), 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Every process that noted its id has ended, and the lab's temporary folder is gone. */
export async function expectNothingLeft(cwd) {
  const pids = readFileSync(join(cwd, 'pids'), 'utf8').trim().split('\n');
  const left = () => [
    ...pids.filter(running),
    ...readdirSync(join(cwd, 'tmp')).filter((name) => name.startsWith('looplab')),
  ];
  await eventually(() => left().length === 0, 5000).catch(() => {});
  expect(left()).toEqual([]);
}

export const untilFile = (cwd, name) => eventually(() => existsSync(join(cwd, name)));
