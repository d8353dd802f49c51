import { expect, test } from 'vitest';
import { diagnose } from '../../lab/analysis/causes/diagnose.ts';
import { trial } from '../report/made-up.ts';

const NONE = { ms: 0, count: 0, longestMs: 0, waitSum: 0 };
const times = (p50, p99 = p50) => ({ p50, p90: p50, p99, max: p99 });
const QUIET = { ...trial('a', { p99: 5 }), durationMs: 10_000, pool: { size: 4, waitMs: times(0.1) } };

function findingsOf({ stalls, ...changes } = {}) {
  const shares = { blocking: NONE, starvation: NONE, saturated: NONE, gc: NONE, unknown: NONE, ...stalls };
  const evidence = { ...QUIET, stalls: shares, excusedStalls: 0, meanPoolWaitMs: 0, culprits: [], profiled: true };
  return diagnose({ ...evidence, ...changes }).findings;
}

const causesOf = (changes) => findingsOf(changes).map(({ cause }) => cause);

/** `count` stalls of `ms` each, all of one cause, in ten seconds. */
const stalled = (cause, count, ms) => ({
  stalls: { [cause]: { ms: count * ms, count, longestMs: ms, waitSum: (count * ms * ms) / 2 } },
  loop: {
    ...QUIET.loop,
    delayMs: { ...times(0, Math.max(ms - 100 / count, 0)), max: ms },
    stalls: [{ atMs: 0, durationMs: ms }],
    stallCount: count,
  },
});
const fullPool = (waitMs) => ({ pool: { size: 4, waitMs: times(waitMs) }, meanPoolWaitMs: waitMs });

test.each(['blocking', 'starvation', 'gc', 'saturated', 'unknown'])('stalls of the kind %s are named so', (cause) => {
  expect(causesOf(stalled(cause, 20, 80))).toEqual([cause]);
});

test('high utilization alone is healthy, and so is one short hiccup', () => {
  expect(causesOf({ loop: { ...QUIET.loop, utilization: 1 } })).toEqual(['healthy']);
  expect(causesOf(stalled('blocking', 1, 40))).toEqual(['healthy']);
});

test('two stalls are a cause once they reach the p99', () => {
  expect(causesOf(stalled('blocking', 2, 80))).toEqual(['blocking']);
});

test('a lone stall that explains a slow reply is mentioned, but is no verdict', () => {
  const [finding] = findingsOf({ ...stalled('blocking', 1, 80), load: { ...QUIET.load, latencyMs: times(80) } });
  expect(finding).toMatchObject({ cause: 'unknown', summary: expect.stringContaining('stalled for up to 80 ms') });
});

test('stalls for which the machine held the process up accuse no one', () => {
  expect(causesOf({ loop: stalled('blocking', 20, 80).loop, excusedStalls: 20 })).toEqual(['healthy']);
});

test('of two causes, the one that adds more waiting comes first', () => {
  expect(causesOf({ ...stalled('blocking', 5, 150), ...fullPool(200) })).toEqual(['threadpool', 'blocking']);
  expect(causesOf({ ...stalled('blocking', 60, 150), ...fullPool(20) })).toEqual(['blocking', 'threadpool']);
});

test('a pool with a short queue that never empties is full', () => {
  expect(causesOf(fullPool(9))).toEqual(['threadpool']);
});

test('slow replies with a free loop and pool are waiting', () => {
  const slow = { latencyMs: times(300) };
  expect(causesOf({ load: { ...QUIET.load, ...slow }, server: { ...QUIET.server, ...slow } })).toEqual(['waiting']);
});

test('a route that mostly fails is not diagnosed', () => {
  const load = { ...QUIET.load, ok: 1, failed: 99, failures: { 404: 99 } };
  expect(causesOf({ ...stalled('blocking', 20, 80), load })).toEqual(['unknown']);
});

test('a few requests that hang are waiting, though they do not reach the p99', () => {
  const load = { ...QUIET.load, unfinished: 8, latencyMs: { ...times(2), max: 10_000 } };
  expect(causesOf({ load })).toEqual(['waiting']);
});

test('one holdup in a long watch does not excuse a slow dependency', () => {
  const server = { requests: 1e6, failed: 0, latencyMs: times(5, 400) };
  const loop = { ...QUIET.loop, delayMs: { ...times(1), max: 250 }, stallCount: 1 };
  expect(causesOf({ load: null, server, loop, excusedStalls: 1 })).toEqual(['waiting']);
});

test.each([
  ['only errors', { requests: 9, failed: 9, latencyMs: times(1) }],
  ['no reply', { requests: 0, failed: 0, latencyMs: times(null) }],
])('a watched service that gives %s is not healthy', (_, server) => {
  expect(causesOf({ load: null, server })).toEqual(['unknown']);
});

test('a stall in another process than the one with the worst delay is reported', () => {
  const [{ summary }] = findingsOf({ ...stalled('blocking', 1, 105), loop: { ...QUIET.loop, stalls: [] } });
  expect(summary).toContain('105 ms in one of the processes');
});

test('replies that cross a full pool several times are not waiting for anything else', () => {
  const slow = { latencyMs: times(520, 770) };
  const streams = { load: { ...QUIET.load, ...slow }, server: { ...QUIET.server, ...slow } };
  expect(causesOf({ ...streams, ...fullPool(110) })).toEqual(['threadpool']);
});
