import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { METRICS } from '../../lab/analysis/metrics.ts';
import { exportK6 } from '../../lab/k6/export.ts';
import { saveExport } from '../../lab/k6/files.ts';
import { Hidden } from '../../lab/k6/hidden.ts';
import { parseScenario } from '../../lab/run/scenario.ts';
import { folder, looplab } from '../support.ts';

function exported(input, title = 'shop', parallelism = undefined) {
  const scenario = parseScenario({ command: 'x', load: { path: '/' }, ...input }, title, '.', 'a test');
  const result = exportK6(scenario, scenario.variants[0], title, parallelism);
  const options = JSON.parse(/^export const options = (.*?);$/ms.exec(result.script)[1]);
  return {
    ...result,
    options,
    documents: parseAllDocuments(result.manifest, { version: '1.1' }).map((each) => each.toJS()),
  };
}

test('a rate is an arrival rate, and connections are users', () => {
  const { scenarios } = exported({ bystander: { path: '/health', rate: 2.5 }, durationSeconds: 9 }).options;
  expect(scenarios).toMatchObject({
    load: { executor: 'constant-vus', vus: 8, duration: '10000ms' },
    bystander: { executor: 'constant-arrival-rate', rate: 2500, timeUnit: '1000s' },
  });
});

test("every budget on a stream is a threshold on one of the script's metrics, and the others are named", () => {
  const budgets = [...METRICS.keys()].map((metric) => `${metric}<=7`);
  const { options, script, notes } = exported({ load: { path: '/', rate: 5 }, budgets });
  expect(options.thresholds).toMatchObject({
    load_latency: ['p(50)<=7', 'p(90)<=7', 'p(99)<=7', 'max<=7'],
    load_failed_share: ['rate<=7'],
    'dropped_iterations{scenario:load}': ['count==0'],
  });
  for (const name of Object.keys(options.thresholds).filter((each) => each.startsWith('load_')))
    expect(script).toContain(`}${name.slice('load'.length)}\``);
  expect(notes.join()).toMatch(/not thresholds: bystander\.okPerSecond<=7, .*loop\.delayMs\.p99<=7/);
});

test('no header value, credential or body is in the script or the manifest', () => {
  const requests = ['a', 'b', 'a'].map((user) => ({
    path: '/?n=5&apiKey=hunter2',
    headers: { Cookie: `hunter2${user}` },
  }));
  const { script, manifest, variables, bodies } = exported({ load: { requests, body: '{"password":"hunter2"}' } });
  expect(script + manifest).not.toContain('hunter2');
  expect(script).toContain('/?n=5&apiKey=');
  expect(variables.toSorted()).toEqual(['HEADER_COOKIE', 'HEADER_COOKIE_2', 'QUERY_APIKEY']);
  expect(bodies).toHaveLength(1);
});

test('any path stays text', () => {
  const piece = fc.oneof(
    fc.constantFrom('?', '&', '=', '"', '\\', ') + "', 'a=1'),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(piece), fc.boolean(), (pieces, secret) => {
      const path = `/${pieces.join('')}${secret ? '&token=x' : ''}`;
      expect(runInNewContext(new Hidden().path(path), { __ENV: { QUERY_TOKEN: 'x' } })).toBe(path);
    }),
  );
});

test.each([
  ['My Shop (v2)', 'my-shop-v2'],
  ['2024', 'k6-2024'],
  ['日本', 'k6'],
  ['no', 'no'],
])('the manifest of %s is named %s, and holds the script', (title, name) => {
  const { documents, script } = exported({}, title);
  expect(documents).toMatchObject([
    { kind: 'ConfigMap', metadata: { name }, data: { [`${name}.k6.js`]: script } },
    { kind: 'TestRun', spec: { parallelism: 2, script: { configMap: { name, file: `${name}.k6.js` } } } },
  ]);
});

test('more pods than connections are refused', () => {
  expect(() => exported({}, 'shop', 9)).toThrow('from 1 to 8, the number of connections');
});

test('an export replaces an earlier one, but no other file', async () => {
  const dir = folder();
  await saveExport(dir, exported({}));
  const { script, manifest } = await saveExport(dir, exported({ durationSeconds: 77 }));
  expect(readFileSync(script, 'utf8')).toContain('77000');
  writeFileSync(manifest, 'mine');
  await expect(saveExport(dir, exported({}))).rejects.toThrow('is not an earlier export');
  expect([readFileSync(manifest, 'utf8'), readFileSync(script, 'utf8').includes('77000')]).toEqual(['mine', true]);
});

test('the command writes the chosen variant of a lesson, with the options laid over it', async () => {
  const { code, stdout, cwd } = await looplab(['export', 'k6', 'sync-crypto', '--variant', 'async', '--rate', '20']);
  expect(code).toBe(0);
  expect(stdout).toContain('k6 run k6/sync-crypto-async.k6.js');
  expect(readFileSync(join(cwd, 'k6/sync-crypto-async.k6.js'), 'utf8')).toMatch(/"rate": 20,.*"\/sync-crypto\/async"/s);
});

test('a load that mostly fails misses a budget on the bystander', () => {
  const { options } = exported({ bystander: { path: '/health' }, budgets: ['bystander.latencyMs.p99<20'] });
  expect(options.thresholds.load_failed_share).toEqual(['rate<=0.5']);
});

test("a later export leaves none of an earlier one's bodies", async () => {
  const dir = folder();
  const mix = (...bodies) => exported({ load: { requests: bodies.map((body) => ({ path: '/', body })) } });
  await saveExport(dir, mix('kept', 'login'));
  const { bodies } = await saveExport(dir, mix('kept'));
  expect(readdirSync(bodies)).toEqual(['.gitignore', '1']);
});
