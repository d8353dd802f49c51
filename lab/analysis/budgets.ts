// A budget, and a capacity search's objective, is a metric, a comparison and a number: "load.latencyMs.p99<50".
import { UsageError } from '../errors.ts';
import type { BudgetResult, RunRecord } from '../run/record.ts';
import { unknownName } from '../suggest.ts';
import { METRICS, variantMetric } from './metrics.ts';

const OPERATORS = {
  '<': (value: number, limit: number) => value < limit,
  '<=': (value: number, limit: number) => value <= limit,
  '>': (value: number, limit: number) => value > limit,
  '>=': (value: number, limit: number) => value >= limit,
};
const MAX_LENGTH = 200;
const FORM = 'Write a metric, one of < <= > >=, and a number, in quotes: "bystander.latencyMs.p99<20".';

export interface Budget {
  metric: string;
  operator: keyof typeof OPERATORS;
  limit: number;
}

/** The number may be followed by the metric's own unit, as in "20ms". */
export function parseBudget(text: string): Budget {
  if (text.length > MAX_LENGTH) throw new UsageError(`A budget has at most ${MAX_LENGTH} characters. ${FORM}`);
  const [, metric, operator, number, unit] =
    /^([\w.]+)\s*([<>]=?)\s*((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*([a-z/%]*)$/i.exec(text.trim()) ?? [];
  const limit = Number(number);
  if (!Number.isFinite(limit)) throw new UsageError(`Cannot read ${JSON.stringify(text)}. ${FORM}`);
  const info = METRICS.get(metric);
  if (!info) throw new UsageError(unknownName('metric', metric, [...METRICS.keys()]));
  if (unit !== '' && unit !== info.unit) {
    const measure = { ratio: 'a fraction from 0 to 1', count: 'a count' }[info.unit as string] ?? `in ${info.unit}`;
    throw new UsageError(`${metric} is ${measure}, so its limit cannot be in "${unit}".`);
  }
  return { metric, operator: operator as Budget['operator'], limit };
}

export function budgetText({ metric, operator, limit }: Budget): string {
  return `${metric}${operator}${limit}`;
}

/** What was not measured meets no budget. */
export function meets({ operator, limit }: Budget, value: number | null): boolean {
  return value !== null && OPERATORS[operator](value, limit);
}

export const MOSTLY = 0.5;

/** Errors are quick, so a budget is missed where these streams mostly fail. One on their failures sets its own limit. */
export function guardedStreams({ metric }: Budget, all: Budget[]): string[] {
  return ['load', 'bystander']
    .filter((role) => role === 'load' || metric.startsWith(role))
    .filter((role) => !all.some((each) => each.metric.startsWith(`${role}.failed`)));
}

/** Holds each variant but the baseline, or the only one, to each budget, by its median over the rounds. */
export function judgeBudgets(
  budgets: string[],
  { settings, trials }: Pick<RunRecord, 'settings' | 'trials'>,
): BudgetResult[] {
  const judged = settings.variants.length > 1 ? settings.variants.slice(1) : settings.variants;
  const distinct = new Map(budgets.map(parseBudget).map((budget) => [budgetText(budget), budget]));
  return [...distinct].flatMap(([text, budget]) =>
    judged.map(({ name }) => {
      const figure = (metric: string): number | null => variantMetric(trials, name, metric);
      const value = figure(budget.metric);
      const result = { budget: text, variant: name, value, met: meets(budget, value) };
      const mostlyFailed = guardedStreams(budget, [...distinct.values()]).some(
        (role) => (figure(`${role}.failedShare`) ?? 0) > MOSTLY,
      );
      return mostlyFailed ? { ...result, met: false, mostlyFailed } : result;
    }),
  );
}
