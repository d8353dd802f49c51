import { expect, test } from 'vitest';
import { halfWidth, pairedRatio } from '../../lab/analysis/statistics.ts';

test.each([
  [2, 0.95, 12.706],
  [10, 0.95, 2.262],
  [10, 0.99, 3.25],
  [31, 0.999, 3.646],
])("%i values at %f use the t table's %f", (count, confidence, t) => {
  expect(halfWidth(Math.sqrt(count), count, confidence)).toBeCloseTo(t, 3);
});

test('pairing removes what both sides share', () => {
  const before = [100, 1000, 10];
  const { ratio, interval } = pairedRatio(before, [100 * Math.exp(0.1), 1000 * Math.exp(0.2), 10 * Math.exp(0.3)]);
  expect(Math.log(ratio)).toBeCloseTo(0.2, 9);
  expect(interval.map((end) => Math.log(end).toFixed(3))).toEqual(['-0.048', '0.448']);
});

test('one pair gives a ratio but no interval, and a zero gives neither', () => {
  expect(pairedRatio([2], [2])).toEqual({ ratio: 1, interval: null, spread: null });
  expect(() => pairedRatio([0, 1], [1, 1])).toThrow(RangeError);
});
