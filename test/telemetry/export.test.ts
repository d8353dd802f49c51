import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, folder, looplab, runFolders, savedRecord, start } from '../support.ts';

const SERVER = "require('node:http').createServer((_, response) => response.end()).listen(process.env.PORT)";
const DIAGNOSE = ['diagnose', '--duration', '0.6', '--warmup', '0', '--rate', '50', '--path'];
const SERVICE = ['--', process.execPath, 'server.cjs'];

async function receiver(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    answer(response);
  }).listen(0, '127.0.0.1');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  await once(server, 'listening');
  return { requests, close, url: `http://127.0.0.1:${server.address().port}` };
}

test('a run sends metrics alone and no secret, and its record is sent again with the same times', async () => {
  const { requests, url, close } = await receiver((response) => response.end());
  const cwd = folder({ 'server.cjs': SERVER });
  const env = {
    OTEL_EXPORTER_OTLP_HEADERS: 'x-tenant=lab',
    OTEL_RESOURCE_ATTRIBUTES: 'a=hunter2',
    OTEL_LOG_LEVEL: 'all',
  };
  const secrets = ['/books?key=hunter2', '--header', 'Authorization: hunter2'];
  const run = await looplab([...DIAGNOSE, ...secrets, '--json', '--otlp', url, ...SERVICE], { cwd, env });
  expect(run.stderr).not.toContain('Warning');
  const { id, trials } = JSON.parse(run.stdout);
  const firstPoint = Buffer.alloc(8);
  firstPoint.writeBigUInt64LE(BigInt(Date.parse(trials[0].startedAt) + 500) * 1_000_000n);

  const received = () => Buffer.concat(requests.splice(0).map(({ body }) => body));
  for (const request of requests) expect(request).toMatchObject({ url: '/v1/metrics', headers: { 'x-tenant': 'lab' } });
  const live = received();
  const names = ['nodejs.eventloop.delay.p99', 'http.client.request.duration', 'looplab.trial.figure'];
  for (const part of [id, '/books', firstPoint, ...names]) expect(live.includes(part), String(part)).toBe(true);
  for (const part of ['hunter2', 'server.cjs', 'process.']) expect(live.includes(part), part).toBe(false);

  const replay = ['report', runFolders(cwd)[0], '--otlp', url];
  expect(await looplab(replay)).toMatchObject({ code: 0, stderr: expect.stringMatching(/^Sent \d+ points/) });
  expect(received().includes(firstPoint)).toBe(true);
  close();
  expect(await looplab(replay)).toMatchObject({ code: 1, stderr: expect.stringContaining('ECONNREFUSED') });
});

test('a receiver that never answers gives one warning, after the report, and the run succeeds', async () => {
  const { url } = await receiver(() => {});
  const cwd = folder({ 'server.cjs': SERVER });
  const { output, done } = start([...DIAGNOSE, '/', ...SERVICE], { cwd, env: { OTEL_EXPORTER_OTLP_ENDPOINT: url } });
  await eventually(() => output.stdout.includes('Record:'));
  expect(output.stderr).not.toContain('Warning');
  const { code, stderr } = await done;
  expect([code, stderr.match(/Warning: Cannot send/g).length]).toEqual([0, 1]);
  expect(savedRecord(cwd).trials[0].load).toMatchObject({ ok: 30, failed: 0 });
});

test('--grafana with a stack that refuses warns once, and still gives the link', async () => {
  const { url, requests } = await receiver((response) => response.writeHead(404).end());
  const { code, stdout, stderr, cwd } = await looplab([...DIAGNOSE, '/', '--grafana', ...SERVICE], {
    cwd: folder({ 'server.cjs': SERVER }),
    env: { LOOPLAB_METRICS_PORT: new URL(url).port },
  });
  expect(requests.length).toBeGreaterThan(1);
  expect([code, stderr.match(/Warning/g).length]).toEqual([0, 1]);
  expect(stderr.replace(/\s+/g, ' ')).toContain('HTTP 404. Start the stack with "docker compose up -d"');
  expect(stdout).toContain(`/d/looplab-latency?var-run=${savedRecord(cwd).id}&from=`);
});
