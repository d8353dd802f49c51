// Every kind of cause and every way to start a service, for longer than `npm test` can afford.
import { spawn } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { expectCulprit, services, trialOf } from '../diagnose/support.ts';
import { diagnosed, eventually, folder, httpService, runFolders, savedRecord, start } from '../support.ts';

const SECONDS = 2;

test.each([
  ['/crypto', 'blocking', 'blocking.cjs', 'hashKey', 'pbkdf2Sync'],
  ['/zlib', 'blocking', 'blocking.cjs', 'pack', 'gzipSync'],
  ['/child', 'blocking', 'blocking.cjs', 'askShell', 'execFileSync'],
  ['/regex', 'blocking', 'blocking.cjs', 'isSlug', 'RegExp'],
  ['/loop', 'blocking', 'blocking.cjs', 'checksum'],
  ['/quadratic', 'blocking', 'blocking.cjs', 'duplicates'],
  ['/allocate', 'blocking', 'blocking.cjs', 'expand'],
  ['/promises', 'starvation', 'microtasks.cjs', 'scoreAll', 'await'],
  ['/gzip --connections 12', 'threadpool', 'pool.cjs', 'archive', 'zlib'],
])('%s is %s', async (path, cause, file, name, via) => {
  expectCulprit(await trialOf(`--path ${path}`, `node ${file}`, SECONDS), cause, file, name, via && { via });
});

test.each([
  ['gc', '--path /size', 'node --expose-gc collector.cjs'],
  ['saturated', '--path /short --connections 100', 'node microtasks.cjs'],
  ['waiting', '--path /slow', 'node blocking.cjs'],
  ['blocking', '--path /native --timeout 1', 'node stuck.cjs'],
])('%s is told apart: %s', async (cause, options, command) => {
  expect((await trialOf(options, command, SECONDS)).diagnosis.cause).toBe(cause);
});

test('a healthy service is not accused beside busy cores', async () => {
  for (let i = 0; i < 2 * availableParallelism(); i++) {
    const busy = spawn(process.execPath, ['-e', 'for (const until = Date.now() + 30_000; Date.now() < until; );']);
    onTestFinished(() => busy.kill('SIGKILL'));
  }
  const { diagnosis } = await trialOf('--path /health --connections 8', 'node microtasks.cjs', 5);
  expect(diagnosis).toMatchObject({ cause: 'healthy', culprits: [] });
});

test('in a cluster, all workers are listed and the worst is shown', async () => {
  const trial = await trialOf('--path /users/ada --connections 4', 'node cluster.cjs', SECONDS);
  expectCulprit(trial, 'blocking', 'cluster.cjs', 'sign', { route: 'GET /users/:name' });
  expect(trial.processes).toHaveLength(2);
});

test.each(['npm start', 'sh start.sh'])('%s runs a minified bundle, which is mapped to its source', async (command) => {
  const cwd = folder({
    'package.json': '{ "scripts": { "start": "node dist/app.cjs" } }',
    'start.sh': 'cd dist\nPORT=0 node app.cjs\n',
  });
  cpSync(join(services, 'typed.ts'), join(cwd, 'typed.ts'));
  const options = { bundle: true, minify: true, sourcemap: true, platform: 'node', packages: 'external' };
  await build({ ...options, entryPoints: [join(cwd, 'typed.ts')], outfile: join(cwd, 'dist/app.cjs') });
  expectCulprit(await trialOf('--path /tables/users', command, SECONDS, cwd), 'blocking', 'typed.ts', 'readRows');
});

test.each(['doctor', 'flame', 'heap'])('--clinic %s adds a marked trial, and links its report', async (tool) => {
  const { code, record, cwd } = await diagnosed(httpService('block(30); response.end();'), [
    '--clinic',
    tool,
    '--duration',
    '1',
  ]);
  const [plain, examined] = record.trials;
  expect([code, plain.instrumentedBy, examined.instrumentedBy]).toEqual([0, null, `clinic ${tool}`]);
  expect(examined.load.ok).toBeGreaterThan(0);
  expect(existsSync(join(runFolders(cwd)[0], examined.attachment))).toBe(true);
});

test('SIGTERM ends the watch of a stuck service, and the record says where it was', async () => {
  const service = httpService('for (;;);', "process.on('SIGTERM', () => {});");
  const { child, output, done, cwd } = start(['watch', '--', 'node', 's.cjs'], { cwd: folder({ 's.cjs': service }) });
  const [, origin] = await eventually(() => /watching (\S+)\n/.exec(output.stderr));
  fetch(origin).catch(() => {});
  await eventually(() => output.stderr.includes('and still is'));
  child.kill('SIGTERM');
  expect((await done).code).toBe(143);
  expect(savedRecord(cwd).trials[0].diagnosis.culprits[0]).toMatchObject({ file: 's.cjs', line: 4 });
});

test('a cluster that keeps replacing its workers is watched in bounded memory', async () => {
  const worker = httpService('', 'setTimeout(() => process.exit(), 150);');
  const primary = `const cluster = require('node:cluster');
    let left = 40;
    cluster.setupPrimary({ exec: 'worker.cjs' });
    cluster.on('exit', () => --left > 0 && cluster.fork()).fork();`;
  const cwd = folder({ 'worker.cjs': worker, 's.cjs': primary });
  await start(['watch', '--', 'node', 's.cjs'], { cwd }).done;
  expect(savedRecord(cwd).trials[0].processes.length).toBeLessThanOrEqual(34);
});

test('capacity does not take a slow route for a backlog', async () => {
  const cwd = folder({ 's.cjs': httpService('setTimeout(() => response.end(), 700);') });
  const options = '--path / --slo load.latencyMs.p50<2000 --rounds 1 --duration 0.5 --warmup 0.1 --rate 100';
  const { child, done } = start(['capacity', ...options.split(' '), '--', 'node', 's.cjs'], { cwd });
  await eventually(
    () =>
      existsSync(join(cwd, 'runs')) &&
      runFolders(cwd).some((dir) => existsSync(join(dir, 'record.json'))) &&
      savedRecord(cwd).capacity?.results[0].steps.length,
    30_000,
  );
  child.kill('SIGINT');
  await done;
  expect(savedRecord(cwd).capacity.results[0].steps[0]).toMatchObject({ rate: 100, held: true });
});
