import { expect, test } from 'vitest';
import { eventually, folder, httpService, looplab, runFolders, savedRecord, start } from '../support.ts';

const WATCH = ['watch', '--', 'node', 'server.cjs'];

test('it prints a stall as it happens, and passes output, signals and the exit code through', async () => {
  const service = httpService(
    `block(150); response.end();`,
    `process.on('SIGTERM', () => { console.log('bye'); process.exit(7); });`,
  );
  const { child, output, done, cwd } = start(WATCH, { cwd: folder({ 'server.cjs': service }) });
  const [, origin] = await eventually(() => /watching (\S+)\n/.exec(output.stderr));
  await fetch(`${origin}/report`);
  await eventually(() => /stall .* block {2}server\.cjs:2 {2}GET \/report/.test(output.stderr));
  child.kill('SIGTERM');
  expect(await done).toMatchObject({ code: 7, stdout: 'bye\n' });
  expect(savedRecord(cwd).trials[0]).toMatchObject({ load: null, server: { requests: 1 } });
});

test('a watch that is killed leaves the record of what it had seen', async () => {
  const service = httpService('block(150); response.end();');
  const { child, output, done, cwd } = start(WATCH, { cwd: folder({ 'server.cjs': service }) });
  const [, origin] = await eventually(() => /watching (\S+)\n/.exec(output.stderr));
  await fetch(`${origin}/report`);
  await eventually(() => savedRecord(cwd).trials[0]?.diagnosis.cause === 'blocking');
  child.kill('SIGKILL');
  await done;
  expect(savedRecord(cwd).trials).toMatchObject([{ status: 'interrupted', server: { requests: 1 } }]);
  const { code, stdout } = await looplab(['report', runFolders(cwd)[0], '--format', 'markdown'], { cwd });
  expect([code, stdout]).toEqual([0, expect.stringContaining('server.cjs:2')]);
});

test('the probe holds no process open, and adds nothing to its output', async () => {
  const service = httpService('', 'setTimeout(() => { block(100); server.close(); }, 300);');
  const { code, stdout, stderr } = await looplab(WATCH, { cwd: folder({ 'server.cjs': service }) });
  expect([code, stdout]).toEqual([0, '']);
  expect(stderr).not.toMatch(/debugger|warning/i);
});

test('a signal goes to the command alone, and past a launcher that dies of it', async () => {
  const service = httpService('', `process.on('SIGTERM', () => { console.log('bye'); process.exit(); });`);
  const launcher = `process.on('SIGHUP', () => console.log('reload'));
    require('node:child_process').fork('server.cjs');`;
  const cwd = folder({ 'server.cjs': service, 'launcher.cjs': launcher });
  const { child, output, done } = start(['watch', '--', 'node', 'launcher.cjs'], { cwd });
  await eventually(() => output.stderr.includes('watching'));
  child.kill('SIGHUP');
  await eventually(() => output.stdout.includes('reload'));
  child.kill('SIGTERM');
  expect(await done).toMatchObject({ code: 143, stdout: 'reload\nbye\n' });
});

test('one long stall made of several short calls is a cause', async () => {
  const calls = ['a', 'b', 'c', 'd'].map(
    (name) => `function ${name}() { for (const t = Date.now() + 50; Date.now() < t; ); } ${name}();`,
  );
  const cwd = folder({ 'server.cjs': httpService('', `setTimeout(() => { ${calls.join('\n')} }, 400);`) });
  await looplab(['watch', '--duration', '0.8', '--', 'node', 'server.cjs'], { cwd });
  expect(savedRecord(cwd).trials[0].diagnosis.cause).toBe('blocking');
});
