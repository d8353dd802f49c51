import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXERCISES, exerciseNamed } from '../../workshop/catalog.ts';
import { judgeReading } from '../../workshop/exams/on-call.ts';
import { difference } from '../../workshop/grader/questions.ts';
import { compare } from '../../workshop/grader/requirements.ts';
import { faultsOf } from '../../workshop/grader/verify.ts';
import { root } from '../support.ts';

const stock = exerciseNamed('stock');
const figures = (p90, medianMs, overtimeMs = null) => ({
  trial: { bystander: { latencyMs: { p90 } } },
  audit: { medianMs, overtimeMs },
});
const met = (requirements) => requirements.map((each) => each.met);

test.each([0.1, 1, 20])('the verdict is the same on a machine that takes %d times as long', (scale) => {
  const starter = figures(400 * scale, 400 * scale);
  expect(met(compare(stock, figures(10 * scale, 500 * scale), starter))).toEqual([true, true]);
  expect(met(compare(stock, figures(200 * scale, 400 * scale), starter))).toEqual([false, true]);
  expect(met(compare(stock, figures(10 * scale, 4000 * scale), starter))).toEqual([true, false]);
});

test('what was not measured does not pass', () => {
  expect(met(compare(stock, figures(null, 400), figures(400, 400)))).toContain(false);
});

test('a reply that comes after the measured time passes only if it stalls nobody', () => {
  expect(met(compare(stock, figures(1, 2390, 200), figures(400, 400)))).toEqual([true, true, false]);
  expect(met(compare(stock, figures(1, 2390, 20), figures(400, 400)))).toEqual([true, true, true]);
});

test("a monitor must show the planted stall, and may show the machine's own", () => {
  const truth = { plantedMs: 400, longestGapMs: 900, utilization: 0.7 };
  const judged = (maxDelayMs, utilization) => met(judgeReading('', { maxDelayMs, utilization }, truth));
  expect(judged(390, 0.65)).toEqual([true, true]);
  expect(judged(900, 0.75)).toEqual([true, true]);
  expect(judged(12, 0.1)).toEqual([false, false]);
  expect(judged(400e6, 70)).toEqual([false, false]);
});

test('verify accepts only a starter that fails for its intended reason', () => {
  const slow = { outcome: 'slow', requirements: [{ met: false }], causes: ['blocking'] };
  const passed = { outcome: 'passed', requirements: [] };
  expect(faultsOf(stock, slow, passed)).toEqual([]);
  expect(faultsOf(stock, { outcome: 'crashed', requirements: [] }, passed)[0]).toMatch(/starter.*crashed/);
  expect(faultsOf(stock, passed, passed)[0]).toMatch(/starter did not fail/);
  expect(faultsOf(stock, { ...slow, causes: ['threadpool'] }, passed)[0]).toMatch(/not as blocking/);
  expect(faultsOf(stock, slow, slow)[0]).toMatch(/solution did not pass/);
});

test('a wrong answer is pinned to its field', () => {
  expect(difference({ a: [1, { b: 2 }] }, { a: [1, { b: 3 }] })).toBe('a[1].b is 2, and should be 3');
  expect(difference({}, { a: 1 })).toBe('a is missing, and should be 1');
  expect(difference({ b: 1, a: 2 }, { a: 2, b: 1 })).toBeNull();
});

test('every exercise has a starter and a solution, and nothing else does', () => {
  const names = EXERCISES.map(({ name }) => name).sort();
  for (const dir of ['exercises', 'solutions']) expect(readdirSync(join(root, 'workshop', dir)).sort()).toEqual(names);
});
