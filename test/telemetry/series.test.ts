import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BOUNDS_MS } from '../../lab/telemetry/instruments.ts';
import { MAX_VALUES } from '../../lab/telemetry/labels.ts';
import { Series } from '../../lab/telemetry/series.ts';
import { trialPoints } from '../../lab/telemetry/summaries.ts';
import { madeUpTrial } from '../study/made-up.ts';
import { packed, RECORD, START, sliceAt, trialAt } from './made-up.ts';

function pointsOf(...trials) {
  const series = new Series(RECORD);
  const points = trials.flatMap(([trial, slices]) => slices.flatMap((slice) => series.add(trial, slice)));
  return [...points, ...series.flush()];
}
const slices = (count, fieldsAt = () => ({})) => Array.from({ length: count }, (_, i) => sliceAt(i, fieldsAt(i)));
const named = (points, name) => points.filter((point) => point.name === name);
const timesAndValues = (points, name) => named(points, name).map(({ at, value }) => [at - START, value]);

test('a point is stamped with the end of its half second, in seconds, and a short last interval is kept', () => {
  const points = pointsOf([trialAt(0), slices(7, (i) => ({ loopDelay: packed(i === 2 ? 250 : 1) }))]);
  expect(timesAndValues(points, 'nodejs.eventloop.delay.max')).toEqual([
    [500, 0.25],
    [700, 0.001],
  ]);
  for (const { attributes } of points) expect(attributes).toEqual({ run: 'run-1', scenario: 'shop', variant: 'a' });
});

test('a percentile is of the merged samples, and a rate is over the length of its interval', () => {
  const load = (i) => ({
    loadOk: 20,
    loadFailed: 0,
    loadUnfinished: 0,
    loadLatency: packed(...Array(20).fill(i ? 2 : 100)),
  });
  const points = pointsOf([trialAt(0), slices(6, load)]);
  expect(named(points, 'looplab.client.latency.p50')[0].value).toBeCloseTo(0.002, 3);
  expect(named(points, 'looplab.client.latency.p90')[0].value / 0.1).toBeCloseTo(1, 1);
  expect(named(points, 'looplab.client.throughput').map(({ value }) => value)).toEqual([200, 200]);
});

test('what was not measured has no point', () => {
  const names = pointsOf([trialAt(0), slices(5)]).map(({ name }) => name);
  expect(names.filter((name) => /client|pool|heap|latency|duration/.test(name))).toEqual([]);
  expect(names).toContain('looplab.gc.share');
});

test('a counter starts at zero, goes on over rounds, and is apart for each variant', () => {
  const failing = slices(5, () => ({ serverFailed: 1 }));
  const points = pointsOf([trialAt(0), failing], [trialAt(1000, 'b'), failing.slice(0, 2)], [trialAt(2000), failing]);
  const of = (variant) => points.filter(({ attributes }) => attributes.variant === variant);
  expect(timesAndValues(of('a'), 'looplab.server.errors').flat()).toEqual([0, 0, 500, 5, 2000, 5, 2500, 10]);
  expect(timesAndValues(of('b'), 'looplab.server.errors').flat()).toEqual([1000, 0, 1200, 2]);
});

test('every bucket of a histogram holds exactly the requests within its bounds', () => {
  const durations = fc.array(
    fc.integer({ min: 1, max: 60_000_000 }).map((us) => us / 1000),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(durations, (values) => {
      const points = pointsOf([trialAt(0), [sliceAt(0, { serverLatency: { 'GET /a/:id': packed(...values) } })]]);
      const { attributes, value } = named(points, 'http.server.request.duration').at(-1);
      expect(attributes).toMatchObject({ 'http.request.method': 'GET', 'http.route': '/a/:id' });
      const within = (high, i) => values.filter((ms) => ms <= high && ms > (BOUNDS_MS[i - 1] ?? 0)).length;
      expect(value.counts).toEqual([...BOUNDS_MS, Number.POSITIVE_INFINITY].map(within));
    }),
  );
});

test('routes and culprits are bounded, and what is past the bound still counts', () => {
  const fresh = (i) => ({ serverLatency: { [`GET /${i}`]: packed(1) }, blockedMs: { [`work${i} a.js`]: 10 } });
  const last = pointsOf([trialAt(0), slices(200, fresh)]).filter(({ at }) => at === START + 20_000);
  const [routes, culprits] = ['http.server.request.duration', 'looplab.blocked.time'].map((name) => named(last, name));
  expect([routes.length, culprits.length]).toEqual([MAX_VALUES + 1, MAX_VALUES + 1]);
  expect(routes.at(-1)).toMatchObject({ attributes: { 'http.route': '(other)' }, value: { count: 200 - MAX_VALUES } });
  expect(culprits.at(-1).value).toBeCloseTo((200 - MAX_VALUES) * 0.01);
});

test('a trial under clinic is marked, and like a failed one has no figures to compare', () => {
  const clinic = { ...trialAt(0), instrumentedBy: 'clinic doctor' };
  expect(pointsOf([clinic, slices(1)])[0].attributes.instrumented_by).toBe('clinic doctor');
  const figures = (over) => trialPoints(RECORD, { ...madeUpTrial('a', 1), ...trialAt(0), ...over });
  expect(figures({})).toContainEqual(expect.objectContaining({ at: START + 1000, value: 1000 }));
  expect([figures(clinic), figures({ status: 'failed' })]).toEqual([[], []]);
});
