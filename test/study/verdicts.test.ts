import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../lab/study/compare.ts';
import { judge, judgedMetrics } from '../../lab/study/judge.ts';
import { roundOrders } from '../../lab/study/order.ts';
import { seriesOf } from '../../lab/study/series.ts';
import { madeUpSeries, madeUpTrial, wobble } from './made-up.ts';

const steady = madeUpSeries('a', (i) => ({ okPerSecond: 1000 * wobble(i + 1, 0.003) }));
const against = (figuresOf, metric = 'load.okPerSecond', baseline = steady) =>
  compare(baseline, madeUpSeries('b', figuresOf), metric, 0.95);

test.each([
  [1200, 0.01, 'better'],
  [800, 0.01, 'worse'],
  [1000, 0.01, 'equivalent'],
  [970, 0.01, 'equivalent'],
  [970, 0.3, 'inconclusive'],
])('%i/s against 1,000/s with noise %f is %s', (okPerSecond, noise, verdict) => {
  const comparison = against((i) => ({ okPerSecond: okPerSecond * wobble(i, noise) }));
  expect(comparison.verdict).toBe(verdict);
  expect(comparison.ratio).toBeCloseTo(okPerSecond / 1000, 6);
  expect(comparison.candidateValue).toBeCloseTo(okPerSecond, 6);
  expect(comparison.roundsNeeded > 16).toBe(verdict === 'inconclusive');
});

test('lower is better for a latency, and 1 ms is added to both sides', () => {
  expect(against(() => ({ p99: 24.5 }), 'load.latencyMs.p99')).toMatchObject({
    ratio: expect.closeTo(0.5),
    verdict: 'better',
  });
  const tiny = madeUpSeries('a', () => ({ delayP99: 0 }));
  expect(against(() => ({ delayP99: 0.05 }), 'loop.delayMs.p99', tiny).verdict).toBe('equivalent');
});

test('a p99 of under 100 samples gets no verdict', () => {
  const comparison = against((i) => ({ p99: 5, ok: i === 3 ? 99 : 100 }), 'load.latencyMs.p99');
  expect(comparison).toMatchObject({ verdict: null, caveat: 'few-samples', interval: null });
});

test('a route too slow for the window is not called equivalent, but is worse than one that answers', () => {
  const silent = () => ({ okPerSecond: 0 });
  expect(against(silent, 'load.okPerSecond', madeUpSeries('a', silent)).caveat).toBe('few-samples');
  expect(against(silent).verdict).toBe('worse');
});

test('an outlier is flagged and still counts', () => {
  const comparison = against((i) => ({ okPerSecond: i === 4 ? 250 : 1000 * wobble(i) }));
  expect(comparison.outlierRounds).toEqual([5]);
  expect(comparison.ratio).toBeCloseTo(0.25 ** (1 / 16), 2);
});

test('replies that come in step do not give a false certainty', () => {
  // 8 connections at 280 ms and at 245 ms differ by 14%, but a window of 1 s sees 3 batches and 4.
  const slow = madeUpSeries('a', () => ({ okPerSecond: 24, serverP99: 560 }));
  const { interval } = against(() => ({ okPerSecond: 32, serverP99: 490 }), 'load.okPerSecond', slow);
  expect(interval[0]).toBeLessThan(1.14);
});

test('a candidate that is faster because it fails more is never better, and is worse on failures', () => {
  const shedding = madeUpSeries('b', (i) => ({ okPerSecond: 2000 * wobble(i), p99: 5, delayP99: 1, failed: 50 }));
  const { comparisons, confidence } = judge([steady, shedding], judgedMetrics(true));
  expect(comparisons.map(({ verdict }) => verdict)).not.toContain('better');
  expect(comparisons[0].caveat).toBe('fails-more');
  expect(comparisons.at(-1)).toMatchObject({ metric: 'load.failedShare', verdict: 'worse' });
  expect(confidence).toBeCloseTo(1 - 0.05 / 5, 9);
});

test('more failures at the same share are no objection', () => {
  const flaky = madeUpSeries('a', (i) => ({ okPerSecond: 1000 * wobble(i), failed: 10 }));
  expect(against(() => ({ okPerSecond: 2000, ok: 2000, failed: 20 }), 'load.okPerSecond', flaky).verdict).toBe(
    'better',
  );
});

test('a candidate with no good reply is worse', () => {
  expect(against(() => ({ okPerSecond: 0, ok: 0, failed: 900 }))).toMatchObject({
    verdict: 'worse',
    candidateValue: 0,
  });
});

test('only rounds that every variant finished are paired', () => {
  const crashed = { ...madeUpTrial('b', 3), status: 'failed' };
  const trials = [madeUpTrial('b', 1), madeUpTrial('a', 1), madeUpTrial('a', 2), madeUpTrial('a', 3), crashed];
  const series = seriesOf(trials, ['a', 'b']);
  expect(series.map((each) => each.trials.map(({ round }) => round))).toEqual([[1], [1]]);
  expect(judge(series, ['load.okPerSecond']).comparisons).toMatchObject([{ verdict: null, caveat: 'few-rounds' }]);
});

test('each variant runs once a round, and before each other as often as after', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 8 }), fc.integer({ min: 2, max: 21 }), fc.nat(), (count, rounds, seed) => {
      const items = [...Array(count).keys()];
      const orders = roundOrders(items, rounds, seed);
      expect(orders.map((order) => order.toSorted())).toEqual(Array(rounds).fill(items));
      const first = orders.filter((order) => order.indexOf(0) < order.indexOf(count - 1)).length;
      expect(Math.abs(2 * first - rounds)).toBe(rounds % 2);
    }),
    { seed: 1 },
  );
});

test('the seed decides the order', () => {
  const orderOf = (seed) => roundOrders(['a', 'b'], 16, seed).join();
  expect(orderOf(7)).toBe(orderOf(7));
  expect(new Set([1, 2, 3, 4, 5].map(orderOf)).size).toBe(5);
});
