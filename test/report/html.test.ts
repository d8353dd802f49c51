import { expect, test } from 'vitest';
import { renderHtml } from '../../lab/report/html.ts';
import { pageOf } from '../../lab/report/page/page.ts';
import { blaming, HOSTILE, longRecord, record, sweepRecord, trial } from './made-up.ts';

const textOf = (made) =>
  pageOf(made)
    .body.replace(/<[^>]*>/g, ' ')
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, ' ');

test('the page opens with the finding, and shows the culprit with its source line', () => {
  const text = textOf(record([trial('bad', { p99: 500, ...blaming('signIn') }), trial('good')]));
  expect(text).toContain("With good, the bystander's p99 is 50 times lower than with bad");
  expect(text).toContain('signIn signIn.js:7 GET /signIn → signIn 300 ms 7 signIn();');
});

test('names, routes and source lines stay text, in the markup and in the data', async () => {
  const page = await renderHtml(record([trial(HOSTILE, blaming(HOSTILE)), trial('b')], { error: HOSTILE }));
  expect(page).not.toContain('<img');
  expect(page.match(/<\/script|<!--/g)).toEqual(['</script', '</script']);
  const drawings = JSON.parse(/id="drawings">(.*?)<\/script>/.exec(page)[1]);
  expect(drawings.flames[0].children[0].name).toBe(HOSTILE);
});

test("clinic's report is linked, and its path can only be a relative one", () => {
  const under = (attachment) => pageOf(record([trial('a', { instrumentedBy: 'clinic flame', attachment })])).body;
  expect(under('clinic/1 a.html')).toContain('href="./clinic/1%20a.html"');
  expect(under('javascript:alert(1)')).toContain('href="./javascript%3Aalert(1)"');
});

test('budgets say what was missed, and a run that ended early says so', () => {
  const budgets = [{ budget: 'load.latencyMs.p99<5', variant: 'a', value: 10, met: false }];
  expect(textOf(record([trial('a')], { budgets }))).toContain('missed load.latencyMs.p99<5: a has 10');
  expect(textOf(record([], { status: 'interrupted' }))).toMatch(/interrupted.*No trial finished/);
});

test('a sweep draws each metric against the knob, and marks the value that it recommends', () => {
  const { plots } = pageOf(sweepRecord(4, 3)).drawings;
  expect(plots.map(({ y }) => y.label).sort()).toEqual(['bystander p99', 'load p99', 'loop delay p99', 'throughput']);
  expect(plots[0]).toMatchObject({ x: { label: 'N', names: ['1', '2', '3', '4'] }, guides: [{ axis: 'x', at: 3 }] });
  expect(plots[0].series[0].points.map(([, ms]) => Math.round(ms))).toEqual([400, 200, 133, 100]);
});

test('a capacity search draws latency against rate, with the objective and the rates that missed it', () => {
  const step = (rate, p99) => ({
    rate,
    trials: 1,
    held: p99 < 50,
    missed: p99 < 50 ? [] : ['load.latencyMs.p99<50'],
    values: [p99],
    okPerSecond: rate,
    latencyMs: { p50: 1, p99 },
    generatorBehind: false,
  });
  const results = [
    { variant: 'a', rate: 100, missedRate: 200, limit: 'server', steps: [step(100, 9), step(200, 900)] },
  ];
  const [plot] = pageOf(record([trial('a')], { capacity: { objectives: ['load.latencyMs.p99<50'], results } })).drawings
    .plots;
  expect(plot.guides).toMatchObject([{ axis: 'y', at: 50 }]);
  expect(plot.series[0].points).toMatchObject([
    [100, 9, { hollow: false }],
    [200, 900, { hollow: true }],
  ]);
});

test.each([
  ['a ten-minute run', longRecord, /Latency against loop delay/],
  ['a sweep of 2,000 trials', () => sweepRecord(20, 100), /\d+ of 100; the record has all/],
])('the page of %s is under 1 MB', async (_, make, says) => {
  const page = await renderHtml(make());
  expect(Buffer.byteLength(page)).toBeLessThan(1_000_000);
  expect(page).toMatch(says);
});

test('the page carries the licences of the libraries inside it', async () => {
  const page = await renderHtml(record([trial('a')]));
  for (const notice of [/uplot [\d.]+ \(MIT\)/, /d3-flame-graph [\d.]+ \(Apache-2.0\)/, /Permission is hereby granted/])
    expect(page).toMatch(notice);
});
