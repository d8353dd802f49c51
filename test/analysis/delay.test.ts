import { expect, test } from 'vitest';
import { LoopDelay } from '../../lab/analysis/delay.ts';

/** An otherwise idle loop that beats every `periodMs`, and blocks for `blocks[at]` ms from each given time. */
function loopWith(blocks, { endMs = 20_000, periodMs = 1, window = { start: 0, end: endMs } } = {}) {
  const loop = new LoopDelay(window, () => {});
  for (let at = 0, idleMs = 0; at <= endMs; ) {
    loop.beat(at, idleMs, periodMs);
    idleMs += blocks[at] ? 0 : periodMs;
    at += blocks[at] ?? periodMs;
  }
  return loop;
}

test('an idle loop has no delay: there is no resolution floor', () => {
  expect(loopWith({}).summary()).toMatchObject({ delayMs: { p99: 0, max: 0 }, utilization: 0, stalls: [] });
});

test('delay is weighted by time: 200 ms in every 2 s has a p99 of 180 ms', () => {
  const blocks = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [500 + i * 2000, 200]));
  const { delayMs, utilization, stalls } = loopWith(blocks).summary();
  expect(Math.abs(delayMs.p99 - 180)).toBeLessThan(2);
  expect([delayMs.p50, utilization, stalls.length, stalls[3]]).toEqual([0, 0.1, 10, { atMs: 6500, durationMs: 200 }]);
});

test('a gap of 20 ms is a stall, and one of 19 ms is not', () => {
  expect(loopWith({ 100: 19, 300: 20 }).summary().stalls).toEqual([{ atMs: 300, durationMs: 20 }]);
});

test('a stall that never ends enters at its age', () => {
  const loop = loopWith({}, { endMs: 1000, window: { start: 0, end: 3000 } });
  loop.finish(4000);
  const { stalls, delayMs } = loop.summary();
  expect(stalls).toEqual([{ atMs: 1001, durationMs: 2999, unfinished: true }]);
  expect(delayMs.max).toBe(2999);
});

test('a stall in the warm-up does not count', () => {
  expect(loopWith({ 100: 500 }, { window: { start: 1000, end: 2000 } }).summary()).toMatchObject({
    stallCount: 0,
    delayMs: { max: 0 },
  });
});

test('the slower beat of a rush is no delay, and a stall in it is off by under 3 ms', () => {
  const { delayMs, stalls } = loopWith({ 1000: 100 }, { periodMs: 5 }).summary();
  expect(delayMs.p90).toBe(0);
  expect(Math.abs(stalls[0].durationMs - 100)).toBeLessThan(3);
});

test('a stall that begins just after the window is none of its stalls', () => {
  const announced = [];
  const loop = new LoopDelay({ start: 0, end: 100 }, (stall) => announced.push(stall));
  loop.beat(99.5, 0);
  loop.beat(140, 1);
  expect([announced, loop.summary().stallCount]).toEqual([[], 0]);
});
