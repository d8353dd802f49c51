// Real runs go to a real VictoriaMetrics, and every panel's queries are held to the run record.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { metricOf, variantMetric } from '../../lab/analysis/metrics.ts';
import { sum } from '../../lab/analysis/span.ts';
import { folder, looplab, runFolders, savedRecord } from '../support.ts';
import { dashboardOf, interpolate, runTarget, startMetrics, viewOf } from './stack.ts';

const [latency, beforeAfter] = ['latency.json', 'before-after.json'].map(dashboardOf);
const highest = (values) => Math.max(...values);
const mean = (values) => sum(values) / values.length;
const linkIn = (text) => /^Grafana: (.*)$/m.exec(text)[1];

/** Blocks, allocates, and fails every fifth request, so that no panel is flat. */
const FILES = {
  'server.cjs': `
const { pbkdf2, pbkdf2Sync } = require('node:crypto');
let count = 0;
function hashNow(response) {
  response.end(pbkdf2Sync('a', 'b', 30_000, 64, 'sha512'));
}
require('node:http').createServer((request, response) => {
  if (request.url === '/health') return response.end(JSON.stringify(Array.from({ length: 500 }, (_, i) => ({ i }))));
  if (++count % 5 === 0) return response.writeHead(500).end();
  if (request.url === '/sync') return hashNow(response);
  pbkdf2('a', 'b', 30_000, 64, 'sha512', (_, key) => response.end(key));
}).listen(process.env.PORT);`,
  'hash.json': JSON.stringify({
    command: [process.execPath, 'server.cjs'],
    bystander: { path: '/health' },
    variants: ['sync', 'async'].map((name) => ({ name, load: { path: `/${name}` } })),
  }),
};

let metrics = null;
beforeAll(async () => {
  metrics = await startMetrics();
});
afterAll(() => metrics?.stop());

async function run(...args) {
  const result = await looplab([...args, '--grafana'], {
    cwd: folder(FILES),
    env: { LOOPLAB_METRICS_PORT: String(metrics.port) },
  });
  expect(result.code, result.stderr).toBe(0);
  expect(result.stderr).not.toContain('Cannot send');
  await metrics.flush();
  return { ...result, record: savedRecord(result.cwd), link: linkIn(result.stdout + result.stderr) };
}

/** A panel's values for one variant and, if given, the series with these labels. */
async function valuesOf(dashboard, view, title, index, variant, labels = {}) {
  const { targets } = dashboard.panels.find((panel) => panel.title === title);
  const wanted = Object.entries({ variant, ...labels });
  const found = await runTarget(metrics, targets[index], view);
  return found
    .filter((each) => wanted.every(([name, value]) => each.labels[name] === value))
    .flatMap((each) => each.values);
}

describe('a scenario', () => {
  let record = null;
  let link = null;

  test('arrives, and its replay gives the very same samples', async () => {
    const result = await run('scenario', 'hash.json', '--duration', '3');
    ({ record, link } = result);
    expect(new URL(link).pathname).toBe(`/d/${latency.uid}`);

    const second = await startMetrics();
    try {
      const replayed = await looplab(['report', runFolders(result.cwd)[0], '--otlp', second.otlp]);
      expect(replayed.code, replayed.stderr).toBe(0);
      await second.flush();
      const live = await metrics.samples(`{run="${record.id}"}`);
      expect(live.length).toBeGreaterThan(300);
      expect(await second.samples(`{run="${record.id}"}`)).toEqual(live);
    } finally {
      await second.stop();
    }
  });

  test.each([latency, beforeAfter])(
    'fills every variable and every query of $title',
    async ({ panels, templating }) => {
      const view = viewOf(link);
      const expected = { scenario: ['hash'], run: [record.id], variant: ['async', 'sync'] };
      for (const { name, query } of templating.list.filter(({ type }) => type === 'query')) {
        const [, selector, label] = /^label_values\((.*), (\w+)\)$/.exec(interpolate(query, view));
        expect(await metrics.api(`label/${label}/values`, { 'match[]': selector })).toEqual(expected[name]);
      }
      for (const { title, targets } of panels) {
        for (const target of targets) {
          const series = await runTarget(metrics, target, view);
          expect(series.length, `${title} ${target.refId}`).toBeGreaterThan(0);
          const named = [...(target.legendFormat ?? '').matchAll(/{{(\w+)}}/g)].map(([, label]) => label);
          for (const { labels, values } of series) {
            expect(Object.keys(labels), title).toEqual(expect.arrayContaining(named));
            expect(values.every(Number.isFinite), title).toBe(true);
          }
        }
      }
    },
  );

  test.each([500, 1000, 20_000])('agrees with the record over time, at a step of %i ms', async (stepMs) => {
    const view = viewOf(link, stepMs);
    for (const trial of record.trials) {
      const { variant, load, bystander, server, loop, gc, memory, durationMs } = trial;
      const shown = (title, index, labels) => valuesOf(latency, view, title, index, variant, labels);
      const between = (value, low, high) =>
        expect([low, value, high].toSorted((a, b) => a - b)[1], variant).toBe(value);
      // The worst half second's p99 lies between the trial's p99 and its max. A bin is good to 4.5%.
      for (const [index, { latencyMs }] of [load, bystander, server].entries())
        between(
          highest(await shown('Latency and loop delay', index)) * 1000,
          latencyMs.p99 * 0.95,
          latencyMs.max + 0.01,
        );
      // The timeline's, since a wait that crosses an end of the window counts differently in the trial's own figures.
      const longest = (column) => highest(trial.timeline.columns[column].map((each) => each?.max ?? 0));
      expect(highest(await shown('Latency and loop delay', 3)) * 1000).toBeCloseTo(longest('loopDelay'), 2);
      expect(highest(await shown('Pool wait', 0)) * 1000).toBeCloseTo(longest('poolWait'), 2);
      expect(highest(await shown('Memory', 0)) / 2 ** 20).toBeCloseTo(memory.peakRssMb, 2);
      expect(highest(await shown('Memory', 1)) / 2 ** 20).toBeCloseTo(memory.peakHeapMb, 2);

      expect(load.failed).toBeGreaterThan(0);
      expect(sum(await shown('Errors', 0, { outcome: 'failed' }))).toBe(load.failed + bystander.failed);
      expect(sum(await shown('Errors', 1))).toBe(server.failed);
      const blockedMs = sum(trial.timeline.columns.blockedMs.flatMap(Object.values));
      expect(sum(await shown('Blocked time', 0)) * 1000).toBeCloseTo(blockedMs, 1);
      expect(sum(await shown('Blocked time by culprit', 0)) * 1000).toBeCloseTo(blockedMs, 1);

      // A longer step can cut a trial into unequal parts, whose means cannot simply be averaged.
      if (stepMs > 500) continue;
      expect(mean(await shown('Throughput', 0))).toBeCloseTo(load.okPerSecond, 2);
      expect(mean(await shown('Throughput', 1))).toBeCloseTo((server.requests * 1000) / durationMs, 2);
      expect(Math.abs(mean(await shown('Loop utilization', 0)) - loop.utilization)).toBeLessThan(0.01);
      expect(mean(await shown('Garbage collection', 0)) * durationMs).toBeCloseTo(gc.totalMs, 1);
    }
  });

  test('has histograms that count every request', async () => {
    const total = async (selector) => sum((await metrics.samples(selector)).map(({ values }) => values.at(-1)));
    for (const { variant, bystander, server } of record.trials) {
      const own = `run="${record.id}", variant="${variant}"`;
      expect(await total(`http_server_request_duration_seconds_count{${own}}`)).toBe(server.requests);
      const buckets = `http_client_request_duration_seconds_bucket{${own}, stream="bystander"}`;
      expect(await total(buckets.replace('}', ', le="+Inf"}'))).toBe(bystander.ok + bystander.unfinished);
      const query = `histogram_quantile(0.5, last_over_time(${buckets}[1h]))`;
      const [{ value }] = (await metrics.api('query', { query })).result;
      expect(Math.abs(Math.log2((value[1] * 1000) / bystander.latencyMs.p50))).toBeLessThan(0.51);
    }
  });

  test('names the culprit, and draws the blocked variant on the diagonal', async () => {
    const view = viewOf(link);
    const [culprit] = record.trials[0].diagnosis.culprits;
    const bar = await valuesOf(latency, view, 'Blocked time by culprit', 0, 'sync', { culprit: 'hashNow server.cjs' });
    expect((bar[0] * 1000) / culprit.blockedMs).toBeCloseTo(1, 1);

    const [xs, ys] = await Promise.all(
      latency.panels.find(({ type }) => type === 'xychart').targets.map((each) => runTarget(metrics, each, view)),
    );
    // Grafana pairs the two by time and labels.
    const keys = (series) => series.map(({ labels, times }) => [labels, times]);
    expect(keys(xs)).toEqual(keys(ys));
    const [x, y] = [xs, ys].map((axis) => mean(axis.find(({ labels }) => labels.variant === 'sync').values));
    expect(x).toBeGreaterThan(0.02);
    expect(Math.abs(Math.log10(y / x))).toBeLessThan(0.7);
  });

  test('has ratios but no verdicts', async () => {
    const [before, after] = record.trials.map((trial) => metricOf(trial, 'loop.delayMs.p99'));
    const labels = { metric: 'loop.delayMs.p99', verdict: 'few rounds', interval: 'none' };
    const [ratio] = await valuesOf(beforeAfter, viewOf(link), 'Against the baseline', 0, 'async', labels);
    expect(ratio).toBeCloseTo((after + 1) / (before + 1), 6);
  });
});

test('a study shows the medians and the verdicts of its record', async () => {
  const { record, link } = await run('study', 'hash.json', '--rounds', '4', '--duration', '0.5', '--warmup', '0.2');
  const view = viewOf(link);
  const figures = beforeAfter.panels.flatMap(({ title, targets }) => {
    const metric = /metric="(.*?)"/.exec(targets[0].expr)?.[1];
    return metric ? [[title, metric]] : [];
  });
  expect(figures).toHaveLength(9);
  for (const variant of ['sync', 'async']) {
    for (const [title, metric] of figures) {
      const [value] = await valuesOf(beforeAfter, view, title, 0, variant);
      expect(value, title).toBeCloseTo(variantMetric(record.trials, variant, metric), 5);
    }
    const own = record.trials.filter((trial) => trial.variant === variant);
    expect(sum(await valuesOf(latency, view, 'Errors', 1, variant))).toBe(sum(own.map(({ server }) => server.failed)));
  }
  const { metric, ratio, verdict, interval } = record.comparisons.find((each) => each.metric === 'loop.delayMs.p99');
  const labels = { metric, verdict, interval: interval.map((end) => end.toFixed(3)).join(' to ') };
  expect((await valuesOf(beforeAfter, view, 'Against the baseline', 0, 'async', labels))[0]).toBeCloseTo(ratio, 6);
});
