import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mixer } from '../../lab/load/mix.ts';
import { dueCount, dueMs } from '../../lab/load/pace.ts';

const rates = fc.double({ min: 0.1, max: 200_000, noNaN: true });
const SEEDED = { seed: 11, numRuns: 1000 };

test('at any moment, exactly the requests whose time has come are due', () => {
  fc.assert(
    fc.property(rates, fc.double({ min: 0, max: 3_600_000, noNaN: true }), (rate, elapsedMs) => {
      const count = dueCount(elapsedMs, rate);
      expect(dueMs(count - 1, rate)).toBeLessThanOrEqual(elapsedMs);
      expect(dueMs(count, rate)).toBeGreaterThan(elapsedMs);
    }),
    SEEDED,
  );
});

test('the pace is even, and does not drift in an hour', () => {
  fc.assert(
    fc.property(rates, fc.nat(3600), (rate, seconds) => {
      const index = Math.floor(seconds * rate);
      expect(dueCount(dueMs(index, rate), rate)).toBe(index + 1);
      expect((dueMs(index + 1, rate) - dueMs(index, rate)) * rate).toBeCloseTo(1000, 2);
    }),
    SEEDED,
  );
});

test('a mix keeps its weights', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1, maxLength: 12 }), (weights) => {
      const total = weights.reduce((a, b) => a + b);
      const picks = Array.from({ length: 1000 }, mixer(weights));
      for (const [i, weight] of weights.entries())
        expect(Math.abs(picks.filter((pick) => pick === i).length - (1000 * weight) / total)).toBeLessThan(5);
    }),
    { ...SEEDED, numRuns: 50 },
  );
});
