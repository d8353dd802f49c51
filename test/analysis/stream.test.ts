import { expect, test } from 'vitest';
import { StreamStats } from '../../lab/analysis/stream.ts';
import { warningsFor } from '../../lab/analysis/warnings.ts';
import { RESET, UNFINISHED } from '../../lab/load/protocol.ts';

/** Replies are [due, ended, status, sent late by], in a window from 1 s to 2 s. */
function summaryOf(replies) {
  const stats = new StreamStats({ start: 1000, end: 2000 }, true);
  stats.add(new Float64Array(replies.flatMap(([due, ended, status, late = 0]) => [due, ended, status, late])));
  return stats.summary();
}

const many = (count, latencyMs, status, late) =>
  Array.from({ length: count }, (_, i) => [1000 + i, 1000 + i + latencyMs, status, late]);
const kinds = (load) => warningsFor({ load, bystander: null }).map(({ kind }) => kind);

test('a fast 503 is neither throughput nor latency', () => {
  expect(summaryOf([...many(10, 100, 200), ...many(500, 1, 503), ...many(2, 1, RESET)])).toMatchObject({
    ok: 10,
    failed: 502,
    failures: { 503: 500, reset: 2 },
    okPerSecond: 10,
    latencyMs: { p50: 100 },
  });
});

test('a request that never came back enters the percentiles at its age', () => {
  const load = summaryOf([...many(90, 2, 200), ...many(10, 10_000, UNFINISHED)]);
  expect(load).toMatchObject({ unfinished: 10, failedShare: 0.1, latencyMs: { max: 10_000 } });
  expect(load.latencyMs.p99 / 10_000).toBeCloseTo(1, 2);
  expect(kinds(load)).toEqual(['unfinished']);
});

test('latency covers the requests due in the window, and throughput the replies inside it', () => {
  const replies = [
    [500, 1100, 200],
    [900, 1200, 200],
    [1950, 2250, 200],
    [2001, 2002, 200],
  ];
  expect(summaryOf(replies)).toMatchObject({ ok: 1, okPerSecond: 2, latencyMs: { max: 300 } });
});

test('a generator that fell behind, and a p99 of few samples, get a warning', () => {
  expect(kinds(summaryOf(many(200, 20, 200, 6)))).toEqual(['generator-behind']);
  expect(kinds(summaryOf(many(99, 20, 200)))).toEqual(['few-samples']);
  expect(kinds(summaryOf(many(100, 20, 200)))).toEqual([]);
});
