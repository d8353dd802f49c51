import { expect, test } from 'vitest';
import { expectCulprit, trialOf } from './support.ts';

test.each([
  ['/json', 'blocking', 'blocking.cjs', 'loadRows', 'JSON.parse'],
  ['/after-await', 'blocking', 'blocking.cjs', 'hashKey', 'pbkdf2Sync'],
  ['/library', 'blocking', 'blocking.cjs', 'register', 'bcryptjs hash'],
  ['/ticks', 'starvation', 'microtasks.cjs', 'drain', 'nextTick'],
  ['/hash --connections 12', 'threadpool', 'pool.cjs', 'signIn', 'pbkdf2'],
])('%s is %s', async (path, cause, file, name, via) => {
  const trial = await trialOf(`--path ${path}`, `node ${file}`, 1);
  expectCulprit(trial, cause, file, name, { via, route: `GET ${path.split(' ')[0]}` });
});

test('a background stall is found among light work that takes more time in all', async () => {
  const trial = await trialOf('--path /pages/home', 'node rare.mjs', 1.6);
  expectCulprit(trial, 'blocking', 'rare.mjs', 'snapshot', { route: null });
});

test('TypeScript under npx tsx is mapped to its source, with the route pattern', async () => {
  const trial = await trialOf('--path /tables/users', 'npx --no tsx typed.ts', 1);
  expectCulprit(trial, 'blocking', 'typed.ts', 'readRows', { route: 'GET /tables/:name' });
});

test('a loop that never comes back is located, and the run ends', async () => {
  const trial = await trialOf('--path /loop --timeout 1', 'node stuck.cjs', 0.2);
  expectCulprit(trial, 'blocking', 'stuck.cjs', 'findRoot', { route: 'GET /loop' });
  expect(trial.loop.stalls.at(-1).unfinished).toBe(true);
});

test('a 404 is not diagnosed', async () => {
  const { diagnosis } = await trialOf('--path /missing', 'node stuck.cjs', 0.2);
  expect(diagnosis).toMatchObject({
    cause: 'unknown',
    culprits: [],
    findings: [{ summary: expect.stringContaining('status 404') }],
  });
});
