import { spawn } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** A folder with these files and the lab's packages, removed after the test. */
export function folder(files = {}, prefix = 'lab-test-') {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), prefix)));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  symlinkSync(join(root, 'node_modules'), join(dir, 'node_modules'), 'junction');
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}

/** The environment without what npm added to it, or what would change the lab's behaviour. */
export const userEnv = () =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|OTEL_|INIT_CWD|FORCE_COLOR|PORT$)/.test(name)),
  );

/** Starts the built command line. `output` grows as it runs, and `done` resolves when it has ended. */
export function start(args, { cwd = folder(), env = {} } = {}) {
  const child = spawn(process.execPath, [join(root, 'dist/looplab.js'), ...args], {
    cwd,
    env: { ...userEnv(), ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  onTestFinished(() => void child.kill('SIGKILL'));
  const done = new Promise((resolve) => child.on('close', (code, signal) => resolve({ ...output, code, signal, cwd })));
  return { child, output, done, cwd };
}

export const looplab = (args, options) => start(args, options).done;

/** The folders of the runs saved under `cwd`, oldest first. */
export function runFolders(cwd) {
  return readdirSync(join(cwd, 'runs'))
    .sort()
    .map((name) => join(cwd, 'runs', name));
}

export const savedRecord = (cwd) => JSON.parse(readFileSync(join(runFolders(cwd).at(-1), 'record.json'), 'utf8'));

/** Polls until `check` gives something truthy, and returns that. */
export async function eventually(check, timeoutMs = 15_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(20)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Still false after ${timeoutMs} ms: ${check}`);
}

/** The source of a node:http service. `handle` is the body of its handler, and `setup` runs before it listens. */
export const httpService = (handle, setup = '') => `let count = 0;
const block = (ms) => { for (const until = performance.now() + ms; performance.now() < until; ); };
${setup}
const server = require('node:http').createServer((request, response) => { count++; ${handle} });
server.listen(process.env.PORT, '127.0.0.1');
`;

/** A short `diagnose` of `server.cjs`, with its record and first trial where it saved them. */
export async function diagnosed(source, options = [], { cwd = folder({ 'server.cjs': source }), env } = {}) {
  const brief = ['--path', '/work', '--warmup', '0', '--duration', '0.3'];
  const result = await looplab(['diagnose', ...brief, ...options, '--', 'node', 'server.cjs'], { cwd, env });
  const record = result.stdout ? savedRecord(cwd) : undefined;
  return { ...result, record, trial: record?.trials[0] };
}

/** Text as it was before the terminal report wrapped it. */
export const unwrapped = (text) => text.replace(/\s+/g, ' ');
