import { expect, test } from 'vitest';
import { sweepDetails, sweepSentence } from '../../lab/report/sweep.ts';
import { judgeSweep } from '../../lab/study/sweep.ts';
import { madeUpSeries, wobble } from './made-up.ts';

const METRIC = 'bystander.latencyMs.p99';

function sweepOf(entries) {
  const series = entries.map(([value, { p99, noise = 0.01, okPerSecond = 1000, failed }], shift) =>
    madeUpSeries(`N=${value}`, (i) => ({
      bystanderP99: p99 * wobble(i + shift, noise),
      okPerSecond: okPerSecond * wobble(i + shift),
      failed,
    })),
  );
  const knob = { name: 'N', values: entries.map(([value]) => String(value)) };
  return judgeSweep(knob, series, METRIC, ['load.okPerSecond', METRIC]);
}

test('it recommends the smallest value within the margin of the best, and says what that costs', () => {
  const sweep = sweepOf([
    [16, { p99: 50 }],
    [8, { p99: 52, okPerSecond: 800 }],
    [2, { p99: 200, okPerSecond: 1100 }],
  ]);
  expect(sweep).toMatchObject({ outcome: 'recommended', best: 'N=16', recommended: 'N=8' });
  expect(sweep.points.map(({ value }) => value)).toEqual(['2', '8', '16']);
  expect(sweepSentence(sweep)).toMatch(/^Use N=8: the smallest .* \(52 ms against 50 ms with N=16\)/);
  expect(sweepDetails(sweep)).toEqual([expect.stringMatching(/^Cost: throughput -27% .* against N=2/)]);
});

test('a smaller value that only may be as good is named, not recommended', () => {
  const sweep = sweepOf([
    [1, { p99: 400 }],
    [2, { p99: 53, noise: 0.3 }],
    [4, { p99: 50 }],
  ]);
  expect(sweep.recommended).toBe('N=4');
  expect(sweepDetails(sweep).at(-1)).toMatch(/^N=2 may do as well. It would likely take about \d+ rounds/);
});

test('it says when the knob does not matter', () => {
  expect(
    sweepSentence(
      sweepOf([
        [1, { p99: 51 }],
        [2, { p99: 50 }],
        [4, { p99: 52 }],
      ]),
    ),
  ).toMatch(/^N does not matter/);
});

test('it says when the data cannot tell', () => {
  const sweep = sweepOf([
    [1, { p99: 50, noise: 0.5 }],
    [2, { p99: 55, noise: 0.5 }],
  ]);
  expect(sweep.recommended).toBeNull();
  expect(sweepSentence(sweep)).toMatch(/^The data cannot tell/);
});

test('a value that wins by failing is left out', () => {
  const sweep = sweepOf([
    [1, { p99: 5, failed: 300 }],
    [2, { p99: 50 }],
    [4, { p99: 90 }],
  ]);
  expect(sweep).toMatchObject({ recommended: 'N=2', failing: ['N=1'] });
});

test('failures that differ by chance among many values single none out', () => {
  const entries = [20, 20, 21, 20, 24].map((failed, value) => [value, { p99: 50, failed }]);
  expect(sweepOf(entries)).toMatchObject({ outcome: 'flat', failing: [] });
});
