import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseScenario } from '../../lab/run/scenario.ts';
import { folder, looplab } from '../support.ts';

test.each([
  ['scenario sync-crpyto', 'Did you mean "sync-crypto"?'],
  ['scenario regex --variant linaer', 'Did you mean "linear"?'],
  ['scenario regex --duration 5s', 'must be a plain number'],
  ['scenario regex --duration 99999', '--duration: '],
  ['scenario regex --body @missing.json', 'there is no file'],
  ['scenario regex --clinic bubbleprof', 'bubbleprof hangs'],
  ['scenario broken.ts', 'broken.ts:1:'],
  ['scenario regex --out broken.ts/runs', 'Cannot write to'],
  ['diagnose -- node server.js', 'Give the route to load with --path'],
])('looplab %s is refused before any load', async (line, message) => {
  const { code, stderr, cwd } = await looplab(line.split(' '), { cwd: folder({ 'broken.ts': 'export default {' }) });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([code, existsSync(join(cwd, 'runs'))]).toEqual([2, false]);
});

test.each([
  [{ load: { path: 'http://localhost/work' } }, 'load goes only to the process that the lab starts'],
  [{ load: { connections: 10_001 } }, 'load.connections'],
  [{ load: { rate: 200_001 } }, 'load.rate'],
  [{ load: { rate: 1, connections: 1 } }, 'not both'],
  [{ load: { headers: { a: 'x\r\nb: y' } } }, 'on one line'],
  [{ duration: 5 }, 'duration'],
  [{ variants: [{ name: 'a' }, { name: 'a' }] }, 'named twice'],
])('the scenario %j is refused', (fields, message) => {
  expect(() => parseScenario({ command: 'node s.js', ...fields }, 'x', '.', 'x.ts')).toThrow(message);
});
