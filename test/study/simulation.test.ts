import { randomLcg, randomNormal } from 'd3-random';
import { expect, test } from 'vitest';
import { judge, judgedMetrics } from '../../lab/study/judge.ts';
import { roundOrders } from '../../lab/study/order.ts';
import { judgeSweep } from '../../lab/study/sweep.ts';
import { madeUpTrial } from './made-up.ts';

const METRICS = judgedMetrics(true);

/**
 * Studies on a machine with 10% of noise on each figure, which slows steadily and also has slow spells. The figures'
 * noise is independent, which is the hardest case for the correction. `throughputs` has each variant's true figure.
 */
function* studies(count, throughputs, rounds = 16) {
  const normal = randomNormal.source(randomLcg(1))();
  for (let seed = 0; seed < count; seed++) {
    const series = throughputs.map((_, i) => ({ variant: String(i), trials: [] }));
    let [drift, spell] = [0, 0];
    for (const [round, order] of roundOrders(series, rounds, seed).entries()) {
      for (const { variant, trials } of order) {
        drift += 0.005;
        spell = 0.8 * spell + 0.03 * normal();
        const slowness = () => Math.exp(drift + spell + 0.1 * normal());
        const okPerSecond = throughputs[variant] / slowness();
        const latencies = { p99: 50 * slowness(), bystanderP99: 20 * slowness(), delayP99: 10 * slowness() };
        trials.push(madeUpTrial(variant, round + 1, { okPerSecond, ...latencies }));
      }
    }
    yield series;
  }
}

function shareOf(all, holds) {
  let [count, hits] = [0, 0];
  for (const series of all) {
    count++;
    if (holds(series)) hits++;
  }
  return hits / count;
}

const namesWinner = (series) => judge(series, METRICS).comparisons.some(({ verdict }) => /better|worse/.test(verdict));
const throughputOf = (series) => judge(series, METRICS).comparisons[0];

test('at most 5.5% of 20,000 studies of identical code give any verdict of better or worse', () => {
  const share = shareOf(studies(20_000, [1000, 1000]), namesWinner);
  expect(share).toBeLessThanOrEqual(0.055);
  // A test that never gives a verdict would pass the line above.
  expect(share).toBeGreaterThan(0.03);
});

test('more candidates bring no more false verdicts', () => {
  expect(shareOf(studies(1500, [1000, 1000, 1000, 1000, 1000], 6), namesWinner)).toBeLessThanOrEqual(0.055);
});

test('a sweep of a knob that does nothing seldom recommends a value', () => {
  const knob = { name: 'N', values: ['1', '2', '3', '4', '5'] };
  const recommends = (series) => judgeSweep(knob, series, 'load.okPerSecond', []).outcome === 'recommended';
  expect(shareOf(studies(1000, [1000, 1000, 1000, 1000, 1000], 6), recommends)).toBeLessThanOrEqual(0.055);
});

test('a 20% loss of throughput is found 9 times in 10, and the interval covers it', () => {
  const found = [...studies(1000, [1000, 800])].map(throughputOf);
  expect(shareOf(found, ({ verdict }) => verdict === 'worse')).toBeGreaterThan(0.9);
  expect(shareOf(found, ({ interval: [low, high] }) => low < 0.8 && high > 0.8)).toBeGreaterThan(0.975);
});

test('the rounds that an inconclusive study asks for settle most such studies', () => {
  const asked = [...studies(300, [1000, 900], 8)].flatMap((series) => throughputOf(series).roundsNeeded ?? []);
  const usual = asked.sort((a, b) => a - b)[asked.length >> 1];
  expect(usual).toBeLessThan(100);
  const settled = (series) => throughputOf(series).verdict === 'worse';
  expect(shareOf(studies(300, [1000, 900], usual), settled)).toBeGreaterThan(0.8);
});
