import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseBudget } from '../../lab/analysis/budgets.ts';
import { resultSentence } from '../../lab/report/capacity.ts';
import { nextRate, resultOf, stepOf } from '../../lab/study/capacity.ts';
import { folder, looplab, savedRecord } from '../support.ts';
import { madeUpTrial } from './made-up.ts';

const OBJECTIVES = [parseBudget('load.latencyMs.p99<50')];
const stepAt = (rate, figures) =>
  stepOf(rate, [madeUpTrial('a', 1, { rate, okPerSecond: rate, p99: 10, ...figures })], OBJECTIVES);

function search(first, figuresAt) {
  const steps = [];
  for (let rate = first; rate !== null; rate = nextRate(steps)) steps.push(stepAt(rate, figuresAt(rate)));
  return resultOf('a', steps);
}

test('from any first rate, the search closes in on the true capacity to within 10%', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 100_000 }), fc.integer({ min: 1, max: 100_000 }), (first, capacity) => {
      const { rate, missedRate, limit, steps } = search(first, (each) => ({ p99: each > capacity ? 500 : 10 }));
      expect(rate).toBeLessThanOrEqual(capacity);
      expect(missedRate).toBeGreaterThan(capacity);
      expect(missedRate / rate).toBeLessThanOrEqual(1.1);
      expect(limit).toBe('server');
      expect(steps.length).toBeLessThan(20);
    }),
    { seed: 1 },
  );
});

test('an objective that no rate holds gives no capacity', () => {
  expect(resultSentence(search(100, () => ({ p99: 60 })))).toBe('a held at no rate tried, down to 1/s.');
});

test('a rate is not held by refusing requests, or with a growing queue', () => {
  expect(stepAt(1000, { okPerSecond: 800, ok: 800, failed: 200 }).missed).toEqual(['failures']);
  expect(stepAt(1000, { okPerSecond: 900 }).missed).toEqual(['backlog']);
});

test('a late generator is named as the limit, unless the server accounts for the latency', () => {
  const limitedBy = (serverP99) => search(1000, (rate) => (rate > 5000 ? { p99: 300, lateShare: 0.6, serverP99 } : {}));
  expect(resultSentence(limitedBy(1))).toMatch(/holds at least .* the generator, not the server, was the limit/);
  expect(limitedBy(280).limit).toBe('server');
});

/** Answers one request each 20 ms and queues the rest, so it can do 50 a second with the cores idle. */
const QUEUE = `
let free = 0;
require('node:http').createServer((request, response) => {
  free = Math.max(free, performance.now()) + 20;
  setTimeout(() => response.end(), free - performance.now());
}).listen(process.env.PORT);
`;

test('it finds the capacity of a real service', async () => {
  const cwd = folder({ 's.cjs': QUEUE });
  const options = '--path / --slo load.latencyMs.p50<100 --rounds 1 --duration 0.3 --warmup 0.1 --rate 45';
  const { code, stdout } = await looplab(['capacity', ...options.split(' '), '--', 'node', 's.cjs'], { cwd });
  const [{ rate, limit }] = savedRecord(cwd).capacity.results;
  expect(rate).toBeGreaterThan(25);
  expect(rate).toBeLessThan(63);
  expect(stdout).toContain('service holds');
  expect([code, limit]).toEqual([0, 'server']);
});
