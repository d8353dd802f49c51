// The load and the bystander as k6 scenarios, and budgets as thresholds on them.
import { type Budget, budgetText, guardedStreams, MOSTLY } from '../analysis/budgets.ts';
import type { StreamSpec } from '../load/protocol.ts';

const MAX_USERS = 10_000;
/** What k6 calls a percentile of a Trend. */
const STATISTICS: Record<string, string> = { p50: 'p(50)', p90: 'p(90)', p99: 'p(99)', max: 'max' };
/** The script's metric for each other figure of a stream, and how k6 sums it up. */
const TALLIES: Record<string, [metric: string, aggregate: string]> = {
  ok: ['ok', 'count'],
  okPerSecond: ['ok_per_second', 'count'],
  failed: ['failed', 'count'],
  unfinished: ['unfinished', 'count'],
  failedShare: ['failed_share', 'rate'],
};

export type Streams = Partial<Record<'load' | 'bystander', StreamSpec>>;

export interface Times {
  warmupMs: number;
  durationMs: number;
  timeoutMs: number;
}

export function executorOf(role: string, spec: StreamSpec, times: Times, budgets: Budget[]): object {
  const shared = { duration: `${times.warmupMs + times.durationMs}ms`, gracefulStop: `${times.timeoutMs + 1000}ms` };
  if (spec.rate === undefined) return { executor: 'constant-vus', vus: spec.connections, ...shared };
  const { rate } = spec;
  const users = (ms: number): number => Math.min(Math.max(Math.ceil((rate * ms) / 1000), 8), MAX_USERS);
  // k6 drops a request that finds no free user, so there are enough for a second's wait, or for all that a budget allows.
  const allowed = budgets.filter(({ metric }) => metric.startsWith(`${role}.latencyMs.`)).map(({ limit }) => limit);
  const waitMs = Math.min(Math.max(1000, ...allowed), times.timeoutMs);
  return {
    executor: 'constant-arrival-rate',
    // k6 takes only whole rates.
    ...(Number.isInteger(rate) ? { rate, timeUnit: '1s' } : { rate: Math.round(rate * 1000), timeUnit: '1000s' }),
    preAllocatedVUs: users(waitMs),
    maxVUs: users(times.timeoutMs),
    ...shared,
  };
}

/** `left` has the budgets that k6 cannot see: those inside the service, and those of a stream that is not there. */
export function thresholdsOf(budgets: Budget[], streams: Streams): { thresholds: object; left: string[] } {
  const thresholds: Record<string, string[]> = {};
  const left = new Set<string>();
  const add = (metric: string, test: string): void => {
    thresholds[metric] = [...new Set([...(thresholds[metric] ?? []), test])];
  };
  for (const budget of budgets) {
    const [role, figure, percentile] = budget.metric.split('.');
    const spec = streams[role as keyof Streams];
    if (!spec) {
      left.add(budgetText(budget));
      continue;
    }
    const [metric, aggregate] = percentile ? ['latency', STATISTICS[percentile]] : TALLIES[figure];
    add(`${role}_${metric}`, `${aggregate}${budget.operator}${budget.limit}`);
    for (const guarded of guardedStreams(budget, budgets)) add(`${guarded}_failed_share`, `rate<=${MOSTLY}`);
    // With no samples k6 reads a latency of 0, and requests that it dropped would have been the slowest.
    if (percentile) add(`${role}_ok`, 'count>0');
    if (percentile && spec.rate) add(`dropped_iterations{scenario:${role}}`, 'count==0');
  }
  return { thresholds, left: [...left] };
}
