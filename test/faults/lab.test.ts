import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diagnosed, folder, httpService, runFolders, savedRecord, unwrapped } from '../support.ts';
import { expectNothingLeft, startFaulty, untilFile } from './support.ts';

const STUCK = `require('node:fs').writeFileSync('stuck', ''); for (;;);`;

test.each([
  ['SIGINT', 130, 'interrupted'],
  ['SIGTERM', 130, 'interrupted'],
  ['SIGKILL', null, 'running'],
])('after %s the finished trial is saved, and a target stuck in a loop is gone', async (signal, exitCode, status) => {
  const { child, done, cwd } = startFaulty({ handle: STUCK, setup: `process.on('SIGTERM', () => {});` });
  await untilFile(cwd, 'stuck');
  child.kill(signal);
  const { code } = await done;
  await expectNothingLeft(cwd);
  expect(savedRecord(cwd)).toMatchObject({ status, trials: [{ variant: 'sound', load: { ok: 10 } }] });
  expect(code).toBe(exitCode);
});

test('two labs share an output folder, on a path with spaces and accents', async () => {
  const cwd = folder({ 'server.cjs': httpService(`block(120); response.end();`), 'tmp/.keep': '' }, 'año nuevo ');
  const options = { cwd, env: { TMPDIR: join(cwd, 'tmp') } };
  const both = await Promise.all([1, 2].map(() => diagnosed(null, ['--connections', '2'], options)));
  const records = runFolders(cwd).map((dir) => JSON.parse(readFileSync(join(dir, 'record.json'), 'utf8')));
  expect(both.map(({ code }) => code)).toEqual([0, 0]);
  expect(records.map(({ trials }) => trials[0].diagnosis.culprits[0].file)).toEqual(['server.cjs', 'server.cjs']);
});

/** Loaded into the lab: once the second target has started, no write to a run's folder finds room. */
const FULL_DISK = `
const fs = require('node:fs');
const { write } = fs;
fs.write = (fd, data, ...rest) =>
  fs.existsSync('full') && /^({"formatVersion|<!doctype)/.test(String(data))
    ? write(fd, String(data).slice(0, 10), () => rest.at(-1)(Object.assign(new Error('no space'), { code: 'ENOSPC' })))
    : write(fd, data, ...rest);`;

test('when the disk fills, the saved trials stay whole and the figures are still printed', async () => {
  const preload = join(folder({ 'full-disk.cjs': FULL_DISK }), 'full-disk.cjs');
  const { code, stdout, stderr, cwd } = await startFaulty({
    setup: `require('node:fs').writeFileSync('full', '');`,
    env: { NODE_OPTIONS: `--require ${preload}` },
  }).done;
  expect(stderr).toContain('the disk is full');
  expect(unwrapped(stdout)).toMatch(/ sound \d.* faulty \d/);
  expect(savedRecord(cwd).trials).toHaveLength(1);
  expect([code, readdirSync(runFolders(cwd)[0])]).toEqual([1, ['record.json']]);
  await expectNothingLeft(cwd);
});
