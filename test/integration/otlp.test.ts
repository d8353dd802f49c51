// Each way of running a target reaches a real receiver.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, folder, looplab, savedRecord, start } from '../support.ts';
import { startMetrics } from './stack.ts';

const SERVER = "require('node:http').createServer((_, response) => response.end()).listen(process.env.PORT";

let metrics = null;
beforeAll(async () => {
  metrics = await startMetrics();
});
afterAll(() => metrics?.stop());

async function delays(selector) {
  await metrics.flush();
  return metrics.samples(`nodejs_eventloop_delay_max_seconds{${selector}}`);
}

test('points arrive, with no hole, while the target is still blocked', async () => {
  const stuck = `${SERVER}, () => setTimeout(function spin() { for (;;); }, 300));`;
  const { child, done } = start(['watch', '--otlp', metrics.otlp, '--', process.execPath, 'stuck.cjs'], {
    cwd: folder({ 'stuck.cjs': stuck }, 'stuck-'),
  });
  const { timestamps, values } = await eventually(async () =>
    (await delays('scenario=~"stuck-.*"')).find((series) => series.values.at(-1) > 2),
  );
  child.kill('SIGTERM');
  await done;
  expect(new Set(timestamps.slice(1).map((time, i) => time - timestamps[i]))).toEqual(new Set([500]));
  expect(values.at(-1) - values.at(-2)).toBeCloseTo(0.5, 2);
});

const service = ['--', process.execPath, 'server.cjs'];
const brief = ['--path', '/', '--duration', '0.5', '--warmup', '0'];

test.each([
  ['serve', '--duration', '1'],
  ['diagnose', ...brief, ...service],
  ['capacity', ...brief, '--rounds', '1', '--rate', '10', '--slo', 'load.latencyMs.p99<0.001', ...service],
])('%s sends to OTEL_EXPORTER_OTLP_ENDPOINT', async (...args) => {
  const cwd = folder({ 'server.cjs': `${SERVER});` });
  const { stderr } = await looplab(args, { cwd, env: { OTEL_EXPORTER_OTLP_ENDPOINT: metrics.otlp } });
  expect(stderr).not.toContain('Cannot send');
  const { id, settings, trials } = savedRecord(cwd);
  const [{ metric, timestamps }] = await delays(`run="${id}"`);
  expect(metric).toEqual({
    __name__: 'nodejs_eventloop_delay_max_seconds',
    service_name: 'looplab',
    run: id,
    scenario: settings.scenario,
    variant: trials[0].variant,
  });
  expect(timestamps).toEqual(expect.arrayContaining(trials.map(({ startedAt }) => Date.parse(startedAt) + 500)));
});

test('a receiver that refuses every request gives one warning, with its reason', async () => {
  const cwd = folder({ 'server.cjs': `${SERVER});` });
  const wrong = ['--otlp', `${metrics.otlp}/wrong`, '--duration', '1.5'];
  const { code, stderr } = await looplab(['diagnose', ...brief, ...wrong, ...service], { cwd });
  expect([code, stderr.match(/Cannot send/g).length]).toEqual([0, 1]);
  expect(stderr.replace(/\s+/g, ' ')).toMatch(/HTTP 400 \(.*unsupported path/);
});
