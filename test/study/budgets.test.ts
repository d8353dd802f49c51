import fc from 'fast-check';
import { expect, test } from 'vitest';
import { budgetText, judgeBudgets, meets, parseBudget } from '../../lab/analysis/budgets.ts';
import { METRICS } from '../../lab/analysis/metrics.ts';
import { UsageError } from '../../lab/errors.ts';
import { folder, looplab } from '../support.ts';
import { madeUpTrial, SERVICE } from './made-up.ts';

const budgets = fc.record({
  metric: fc.constantFrom(...METRICS.keys()),
  operator: fc.constantFrom('<', '<=', '>', '>='),
  limit: fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }),
});

test('any budget reads back as it was written, however it is spaced', () => {
  const space = fc.constantFrom('', ' ', '\t ');
  fc.assert(
    fc.property(budgets, space, (budget, gap) => {
      const spaced = ['', budget.metric, budget.operator, budget.limit, ''].join(gap);
      expect(parseBudget(spaced)).toEqual(budget);
      expect(parseBudget(budgetText(budget))).toEqual(budget);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a damaged budget is refused as bad usage, or still means what it says', () => {
  fc.assert(
    fc.property(budgets, fc.nat(), fc.string({ maxLength: 3 }), (budget, at, junk) => {
      const whole = budgetText(budget);
      const text = whole.slice(0, at % whole.length) + junk + whole.slice((at % whole.length) + 1);
      let parsed = budget;
      try {
        parsed = parseBudget(text);
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
        return;
      }
      const [metric, limit] = text.split(parsed.operator);
      expect([parsed.metric, parsed.limit]).toEqual([metric.trim(), Number.parseFloat(limit)]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ['bystander.latency.p99<20', 'Did you mean "bystander.latencyMs.p99"'],
  ['load.latencyMs.p99', 'in quotes'],
  ['load.latencyMs.p99=5', 'Cannot read'],
  ['load.latencyMs.p99<1e999', 'Cannot read'],
  ['load.latencyMs.p99<2s', 'is in ms'],
  ['loop.utilization<80%', 'a fraction from 0 to 1'],
])('%s is refused', (text, why) => {
  expect(() => parseBudget(text)).toThrow(why);
});

test('the limit itself meets only <= and >=, and null meets nothing', () => {
  const all = ['<', '<=', '>', '>='].map((operator) => parseBudget(`load.latencyMs.p99 ${operator} 5ms`));
  expect(all.map((budget) => meets(budget, 5))).toEqual([false, true, false, true]);
  expect(all.some((budget) => meets(budget, null))).toBe(false);
});

test('a budget applies to the median of each variant but the baseline, or of the only one', () => {
  const trials = [900, 10, 30].flatMap((p99, i) => [madeUpTrial('a', i, { p99: 500 }), madeUpTrial('b', i, { p99 })]);
  const judge = (...names) =>
    judgeBudgets(['load.latencyMs.p99<50'], { trials, settings: { variants: names.map((name) => ({ name })) } });
  expect(judge('a', 'b')).toEqual([{ budget: 'load.latencyMs.p99<50', variant: 'b', value: 30, met: true }]);
  expect(judge('a')).toMatchObject([{ variant: 'a', value: 500, met: false }]);
});

test('a load that mostly fails meets no budget, unless one allows its failures', () => {
  const run = { trials: [madeUpTrial('a', 1, { ok: 10, failed: 90 })], settings: { variants: [{ name: 'a' }] } };
  const met = (...budgets) => judgeBudgets(budgets, run).map((each) => each.met);
  expect(met('bystander.latencyMs.p99<50')).toEqual([false]);
  expect(met('bystander.latencyMs.p99<50', 'load.failedShare<0.95')).toEqual([true, true]);
});

test("a missed budget exits with 3 and is named, beside the scenario file's own", async () => {
  const scenario = { command: 'node s.cjs', env: { WAIT_MS: '20' }, budgets: ['load.failed<1'] };
  const cwd = folder({ 's.cjs': SERVICE, 's.mjs': `export default ${JSON.stringify(scenario)}` });
  const options = '--path /work --duration 0.2 --warmup 0 --budget load.latencyMs.p50<5'.split(' ');
  const { code, stdout } = await looplab(['scenario', 's.mjs', ...options], { cwd });
  expect(stdout).toMatch(/Budget met: +load.failed<1.*\nBudget missed: load.latencyMs.p50<5: service has \d/);
  expect(code).toBe(3);
});

test('a misspelt metric is refused before the command starts', async () => {
  const { code, stderr } = await looplab(['diagnose', '--path', '/', '--budget', 'load.p99<5', '--', 'no-such']);
  expect(stderr).toContain('--budget: There is no metric "load.p99"');
  expect(code).toBe(2);
});
