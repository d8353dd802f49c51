import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parsePrediction } from '../../workshop/order/prediction.ts';
import { eventually, folder, looplab, start } from '../support.ts';

test('a prediction is judged against each module system', async () => {
  const { stdout, code } = await looplab(['order', 'es-module', '--runs', '2', '--predict', 'd, b a c']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/nextTick queue +B nextTick/);
  expect(stdout).toMatch(/as CommonJS +right in 2 of 2 runs\n +as an ES module +not seen: after D came A/);
});

test('--json prints only the result', async () => {
  const { stdout } = await looplab(['order', 'exit', '--runs', '1', '--json']);
  expect(JSON.parse(stdout).systems).toMatchObject([
    { system: 'commonjs', runs: 1, orders: [{ count: 1, lines: [{ text: 'E immediate', place: 'check' }, {}] }] },
    { system: 'module' },
  ]);
});

test('without a terminal it lists the puzzles, and a misspelt one gets a suggestion', async () => {
  const [list, misspelt] = await Promise.all([looplab(['order']), looplab(['order', 'basic'])]);
  expect(list.stdout).toMatch(/^ {2}inside-io +\w/m);
  expect(misspelt).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean "basics"?') });
});

test('a prediction with a strange or repeated letter is refused', () => {
  const source = "console.log('A one'); console.log('B two');";
  expect(() => parsePrediction('AZ', source)).toThrow('only the letters A B');
  expect(() => parsePrediction('aba', source)).toThrow('A is there twice');
});

test('Ctrl-C ends a script that is stuck', async () => {
  const cwd = folder({ 'stuck.js': "require('node:fs').writeFileSync('pid', String(process.pid)); for (;;);" });
  const { child, done } = start(['order', 'stuck.js', '--timeout', '60'], { cwd });
  const pid = await eventually(() => existsSync(join(cwd, 'pid')) && Number(readFileSync(join(cwd, 'pid'), 'utf8')));
  child.kill('SIGINT');
  expect((await done).code).toBe(130);
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});
