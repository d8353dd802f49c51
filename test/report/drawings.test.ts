import { expect, test } from 'vitest';
import { cpuProfile, profiled } from '../../lab/report/cpuprofile.ts';
import { Strip } from '../../lab/report/page/browser/strip.ts';
import { flameTree } from '../../lab/report/page/flame-tree.ts';
import { pageOf } from '../../lab/report/page/page.ts';
import { blaming, packed, record, slices, trial } from './made-up.ts';

const groupOf = (...trials) => pageOf(record(trials)).drawings.groups[0];
const scatterOf = (changes, stalls = []) =>
  groupOf(trial('a', { buckets: slices(20, changes), stalls })).plots[0].series[0].points;
const stalled = (ageMs) => ({ loopDelay: packed(ageMs), bystanderLatency: null });

test('a blocked request lies on the diagonal, though it ends in the bucket after its stall', () => {
  const points = scatterOf({ 5: stalled(100), 6: stalled(200), 7: stalled(298), 8: { bystanderLatency: packed(301) } });
  expect(points.filter(([, latency]) => latency > 20)).toEqual([[298, 301]]);
});

test('a request that waited for something else lies far above the diagonal', () => {
  const [[delay]] = scatterOf({ 2: stalled(100), 15: { bystanderLatency: packed(400) } }).filter(([, y]) => y === 400);
  expect(delay).toBeLessThan(2);
});

test('a stall that began after the replies of its bucket is not held against them', () => {
  expect(Math.max(...scatterOf({ 5: { loopDelay: packed(90) } }).map(([delay]) => delay))).toBeLessThan(4);
});

test('a stall that outlasts the window counts in full for the requests that it held up', () => {
  const last = { loopDelay: packed(30), bystanderLatency: packed(505) };
  expect(scatterOf({ 19: last }, [{ atMs: 1970, durationMs: 500 }]).at(-1)).toEqual([500, 505]);
});

test('a wait is drawn over the time that it lasted, and one that ended after the window only back to the last reply', () => {
  const buckets = slices(20, {
    8: { bystanderLatency: packed(250) },
    18: stalled(100),
    19: { bystanderLatency: packed(10_000) },
  });
  const drawn = new Strip(groupOf(trial('a', { buckets })).lanes).values('bystander');
  expect([...drawn.keys()].filter((i) => drawn[i] > 20)).toEqual([6, 7, 8, 18, 19]);
});

test('what was not measured is left out, not drawn as zero', () => {
  const buckets = slices(3, { 1: { utilization: null } }).map((each) => ({ ...each, poolWait: null }));
  const [{ columns }] = groupOf(trial('a', { buckets })).lanes;
  expect(columns.utilization[1]).toBeNull();
  expect(columns).not.toHaveProperty('pool');
});

test('timeouts that end after the window are spread over the time that they took', () => {
  const last = { loadUnfinished: 400, loadLatency: packed(3000) };
  const [{ columns }] = groupOf(trial('a', { buckets: slices(20, { 19: last }) })).lanes;
  expect(columns.errors.at(-1)).toBe(100);
});

test('the headline names no variant that is quick because it fails', () => {
  const broken = trial('broken', { p99: 2 });
  broken.load.failedShare = 1;
  const { body } = pageOf(record([trial('before', { p99: 900 }), trial('fixed', { p99: 15 }), broken]));
  expect(body).toContain('With fixed, the');
});

test('rates are per second, and count failures and requests with no reply', () => {
  const [{ columns }] = groupOf(
    trial('a', { buckets: slices(10, { 3: { loadFailed: 4, bystanderUnfinished: 1 } }) }),
  ).lanes;
  expect(new Set(columns.throughput)).toEqual(new Set([200]));
  expect(new Set(columns.errors)).toEqual(new Set([5]));
});

test('merging buckets for a crowded page keeps the worst wait', () => {
  const model = trial('a', { buckets: slices(700, { 333: { loopDelay: packed(95) } }) });
  const [lane] = groupOf(...[...'abcde'].map((variant) => ({ ...model, variant }))).lanes;
  expect(lane.bucketMs).toBe(200);
  expect(lane.columns.delay[166]).toBe(95);
});

test('a trial under clinic is marked on the timeline and stays out of every overlay', () => {
  const { lanes, plots } = groupOf(trial('a'), trial('b', { instrumentedBy: 'clinic doctor' }));
  expect(lanes.map(({ name }) => name)).toEqual(['a', 'b (clinic)']);
  expect(plots.map(({ series }) => series.map(({ name }) => name))).toEqual([['a'], ['a'], ['a']]);
});

test("a pruned flame graph keeps the time of the frames that it drops, and tells the service's own code", () => {
  expect(flameTree(blaming('slow').profile, 2)).toMatchObject({
    value: 300,
    children: [{ name: 'slow', place: 'slow.js:7', own: true, value: 300, children: [] }],
  });
  expect(flameTree(blaming('slow').profile, 3).children[0].children).toMatchObject([{ own: false, value: 200 }]);
});

test('a .cpuprofile gives each frame its own time, whichever side of a sample a viewer counts', () => {
  const { nodes, samples, timeDeltas, endTime } = cpuProfile(blaming('slow').profile);
  const timeOf = (id, shift) =>
    samples.reduce((sum, each, i) => sum + (each === id ? (timeDeltas[i + shift] ?? 0) : 0), 0);
  expect([0, 1].map((shift) => [timeOf(2, shift), timeOf(3, shift)])).toEqual(Array(2).fill([100_000, 200_000]));
  expect(endTime).toBe(300_000);
  expect(nodes[1]).toMatchObject({ callFrame: { functionName: 'slow', lineNumber: 6 }, children: [3] });
});

test("profiles get distinct file names inside the run's folder, whatever the variants are called", () => {
  const files = profiled(record(['../a', '..\\a'].map((name) => trial(name, blaming('f'))))).map(({ file }) => file);
  expect(files).toEqual(['stalls-1--a.cpuprofile', 'stalls-2--a.cpuprofile']);
});
