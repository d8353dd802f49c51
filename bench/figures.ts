// How the benchmarks take turns, and how they state and judge a figure.
import { median } from '../lab/analysis/metrics.ts';
import { pairedRatio } from '../lab/analysis/statistics.ts';
import { roundOrders } from '../lab/study/order.ts';

type Interval = [low: number, high: number];

/** Measures each side once a round, one at a time, in a study's balanced order. */
export async function interleave<Side extends string, Figure>(
  rounds: number,
  sides: Record<Side, () => Promise<Figure>>,
): Promise<Record<Side, Figure[]>> {
  const names = Object.keys(sides) as Side[];
  const figures = Object.fromEntries(names.map((name) => [name, [] as Figure[]])) as Record<Side, Figure[]>;
  for (const order of roundOrders(names, rounds, Date.now())) {
    for (const name of order) figures[name].push(await sides[name]());
  }
  return figures;
}

export const middle = (values: number[]): number => median(values) as number;

export interface Estimate {
  value: number;
  interval: Interval;
}

/** The paired ratio of `after` to `before`, with its 95% interval. */
export function ratioOf(before: number[], after: number[]): Estimate {
  const { ratio, interval } = pairedRatio(before, after);
  return { value: ratio, interval: interval as Interval };
}

export interface Target {
  atLeast?: number;
  atMost?: number;
}

const digits = (value: number): string => Number(value.toPrecision(3)).toLocaleString('en-US');

function outcomeOf([low, high]: Interval, { atLeast = -Infinity, atMost = Infinity }: Target): string {
  if (low >= atLeast && high <= atMost) return 'met';
  return high < atLeast || low > atMost ? 'MISSED' : 'UNPROVEN';
}

/** Prints a figure. One that misses its target, or whose interval spans it, makes the exit code 3. */
export function state(what: string, figure: Estimate | number, target?: Target): void {
  const { value, interval } =
    typeof figure === 'number' ? { value: figure, interval: [figure, figure] as Interval } : figure;
  const range = interval[0] === interval[1] ? '' : ` (${interval.map(digits).join(' to ')})`;
  const outcome = target && outcomeOf(interval, target);
  const bounds = Object.entries(target ?? {}).map(([side, bound]) => `${side === 'atLeast' ? '≥' : '≤'} ${bound}`);
  console.log(`  ${what}: ${digits(value)}${range}${outcome ? `  [${bounds.join(', ')}: ${outcome}]` : ''}`);
  if (outcome && outcome !== 'met') process.exitCode = 3;
}
