import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COARSE, Histogram } from '../../lab/analysis/histogram.ts';

const samples = fc.array(fc.double({ min: 0.01, max: 1e6, noNaN: true }), { minLength: 1, maxLength: 300 });
const fractions = fc.constantFrom(0.01, 0.5, 0.9, 0.99, 0.999, 1);
const SEEDED = { seed: 7, numRuns: 300 };

function filled(values, perOctave) {
  const histogram = new Histogram(perOctave);
  for (const value of values) histogram.add(value);
  return histogram;
}

const nearestRank = (values, fraction) =>
  values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length - 1e-9) - 1];
const error = (value, truth) => Math.abs(value / truth - 1);

test('a percentile is within 0.3% of the sorted samples', () => {
  fc.assert(
    fc.property(samples, fractions, (values, fraction) => {
      expect(error(filled(values).percentile(fraction), nearestRank(values, fraction))).toBeLessThan(0.003);
    }),
    SEEDED,
  );
});

test('merged buckets give the percentile of all their samples, within 4.5%', () => {
  fc.assert(
    fc.property(fc.array(samples, { minLength: 1, maxLength: 5 }), (buckets) => {
      const merged = Histogram.of(buckets.map((values) => filled(values, COARSE).pack()));
      const truth = nearestRank(buckets.flat(), 0.9);
      // A packed maximum has three decimals.
      expect(Math.abs(merged.percentile(0.9) - truth)).toBeLessThan(truth * 0.045 + 0.0005);
    }),
    SEEDED,
  );
});

test('a range counts as every value in it', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 5000 }),
      fc.integer({ min: 1, max: 5000 }),
      fractions,
      (low, width, fraction) => {
        const histogram = new Histogram();
        histogram.addRange(low, low + width, 1);
        expect(error(histogram.percentile(fraction), low + width * fraction)).toBeLessThan(0.003);
      },
    ),
    SEEDED,
  );
});

test('nothing measured is null, not zero', () => {
  expect(new Histogram().percentiles()).toEqual({ p50: null, p90: null, p99: null, max: null });
});
