import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { program } from '../../bench/programs.ts';
import { K6_IMAGE } from '../../lab/k6/manifest.ts';
import { eventually, folder, looplab, savedRecord, start } from '../support.ts';
import { startMetrics } from './stack.ts';

const [THRESHOLD_MISSED, ABORTED] = [99, 108];
const HALVES = ['0:1/2', '1/2:1'].map((half) => [
  `--execution-segment=${half}`,
  '--execution-segment-sequence=0,1/2,1',
]);

function k6(args, cwd, env = {}) {
  const options = { cwd, env: { HOME: cwd, K6_NO_USAGE_REPORT: 'true', ...env } };
  return new Promise((resolve) => {
    execFile(program('k6'), args, options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, text: stdout + stderr }),
    );
  });
}

/** Exports a scenario, and gives a way to run the script. */
async function exported(scenario) {
  const cwd = folder({ 'shop.mjs': `export default ${scenario}` });
  const { code, stderr } = await looplab(['export', 'k6', 'shop.mjs'], { cwd });
  expect(code, stderr).toBe(0);
  async function run(env, args = [], id = 0) {
    const summary = join(cwd, `summary-${id}.json`);
    const flags = ['--quiet', '--address=127.0.0.1:0', `--summary-export=${summary}`];
    const result = await k6(['run', ...flags, ...args, 'k6/shop.k6.js'], cwd, env);
    return { ...result, metrics: () => JSON.parse(readFileSync(summary, 'utf8')).metrics };
  }
  return { cwd, run };
}

async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

test('the k6 under test is of the version in the manifest', async () => {
  expect((await k6(['version'], folder())).text).toContain(`v${K6_IMAGE.split(':')[1]} `);
});

test('two execution segments share the load on a watched service, and each meets the budgets', async () => {
  const metrics = await startMetrics();
  onTestFinished(metrics.stop);
  const { run } = await exported(`{
    load: { rate: 40, requests: [{ path: '/often', weight: 3 }, { path: '/seldom' }] },
    bystander: { path: '/health', rate: 20 },
    durationSeconds: 3,
    budgets: ['bystander.latencyMs.p99<900', 'load.okPerSecond>=36', 'load.okPerSecond<=44', 'load.failed<1'],
  }`);
  const server = "require('node:http').createServer((_, r) => r.end()).listen(process.env.PORT, '127.0.0.1')";
  const watch = start(['watch', '--otlp', metrics.otlp, '--', process.execPath, 'server.cjs'], {
    cwd: folder({ 'server.cjs': server }),
  });
  const [, BASE_URL] = await eventually(() => /watching (http:\S+)/.exec(watch.output.stderr));

  const halves = await Promise.all(HALVES.map((args, i) => run({ BASE_URL }, args, i)));
  for (const { code, text } of halves) expect(code, text).toBe(0);
  const sent = halves.map((half) => half.metrics().http_reqs.count);
  // 60 a second for the warm-up and the 3 s. A request may fall on the very end of each scenario.
  for (const count of sent) expect(Math.abs(count - 120)).toBeLessThanOrEqual(2);

  const served = async (route) => {
    await metrics.flush();
    const found = await metrics.samples(`http_server_request_duration_seconds_count{http_route=~"${route}"}`);
    return found.reduce((total, { values }) => total + values.at(-1), 0);
  };
  await eventually(async () => (await served('.+')) === sent[0] + sent[1]);
  for (const [route, count] of Object.entries({ '/often': 120, '/seldom': 40, '/health': 80 }))
    expect(Math.abs((await served(route)) - count), route).toBeLessThanOrEqual(4);
  watch.child.kill('SIGTERM');
  await watch.done;
  expect(savedRecord(watch.cwd).trials[0].server.requests).toBe(sent[0] + sent[1]);
});

test('requests arrive as written, with their secrets from the environment', async () => {
  const seen = [];
  const BASE_URL = await serve(async (request, response) => {
    seen.push({ method: request.method, url: request.url, ...request.headers, body: [...(await buffer(request))] });
    setTimeout(() => response.end(), 20);
  });
  const { cwd, run } = await exported(`{
    load: {
      connections: 1, method: 'PUT', path: '/a/\\\\b?q=\${1}\`"&token=old',
      headers: { Authorization: 'old', Accept: 'text/"odd"\\\\' }, body: new Uint8Array([0, 255, 128]),
    },
    durationSeconds: 0.5,
  }`);
  const refused = await run({ BASE_URL });
  expect(refused).toMatchObject({
    code: ABORTED,
    text: expect.stringContaining('Set HEADER_AUTHORIZATION, QUERY_TOKEN'),
  });
  expect(seen).toEqual([]);

  const { code, text } = await run({
    BASE_URL: `${BASE_URL}/`,
    HEADER_AUTHORIZATION: 'Bearer new',
    QUERY_TOKEN: 'a&b',
  });
  expect(code, text).toBe(0);
  expect(seen[0]).toMatchObject({
    method: 'PUT',
    url: `/a//b?q=$${'{1}'}\`%22&token=a%26b`,
    authorization: 'Bearer new',
    accept: 'text/"odd"\\',
    body: [0, 255, 128],
  });

  // The operator first archives and inspects the script, with none of the Secret's variables.
  const [configMap] = parseAllDocuments(readFileSync(join(cwd, 'k6/shop.testrun.yaml'), 'utf8'));
  expect(configMap.toJS().data['shop.k6.js']).toBe(readFileSync(join(cwd, 'k6/shop.k6.js'), 'utf8'));
  expect((await k6(['archive', 'k6/shop.k6.js', '-O', 'shop.tar'], cwd)).code).toBe(0);
  expect(JSON.parse((await k6(['inspect', '--execution-requirements', 'shop.tar'], cwd)).text).maxVUs).toBe(1);
});

test.each([
  ['slow', (_, response) => setTimeout(() => response.end(), 300), 'load_ok'],
  ['all errors', (_, response) => response.writeHead(500).end(), 'load_failed'],
  ['missing', () => {}, 'load_unfinished'],
])('a latency budget is missed where replies are %s', async (_, handler, counter) => {
  const { run } = await exported(`{
    load: { path: '/', rate: 4.5 }, durationSeconds: 1, warmupSeconds: 0, timeoutSeconds: 1,
    budgets: ['load.latencyMs.p99<100'],
  }`);
  const { code, text, metrics } = await run({ BASE_URL: await serve(handler) });
  expect(code, text).toBe(THRESHOLD_MISSED);
  expect(metrics()[counter].count).toBe(5);
});
