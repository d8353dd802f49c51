import { MOSTLY } from '../analysis/budgets.ts';
import { comparable, variantMetric } from '../analysis/metrics.ts';
import { formatMs, formatNumber, formatRatio } from '../format.ts';
import type { RunRecord, Trial } from '../run/record.ts';
import { capacitySentence } from './capacity.ts';
import { studySentence } from './study.ts';
import { sweepSentence } from './sweep.ts';

/** With one trial of each, a smaller difference in a p99 than this factor, plus this many ms, may well be noise. */
const NOISE_FACTOR = 1.5;
const NOISE_MS = 5;

interface Standing {
  name: string;
  p99: number;
  okPerSecond: number;
}

export function diagnosisSentence({ diagnosis }: Trial): string {
  return `${diagnosis.cause}: ${diagnosis.findings[0]?.summary}`;
}

function throughput(best: Standing, baseline: Standing): string {
  const rates = `${formatNumber(best.okPerSecond)} against ${formatNumber(baseline.okPerSecond)} good replies a second`;
  if (baseline.okPerSecond === 0) return rates;
  const ratio = formatRatio(best.okPerSecond / baseline.okPerSecond);
  return `${ratio === '1' ? 'the same' : `${ratio} times the`} throughput (${rates})`;
}

/** A run's result in one plain sentence, computed from its figures. */
export function findingSentence(record: RunRecord): string {
  if (record.capacity) return capacitySentence(record.capacity);
  if (record.sweep) return sweepSentence(record.sweep);
  if (record.study) return studySentence(record);
  const { trials, settings, status } = record;
  const role = settings.bystander ? 'bystander' : 'load';
  const standings = [...new Set(comparable(trials).map(({ variant }) => variant))]
    .sort(
      (a, b) =>
        settings.variants.findIndex(({ name }) => name === a) - settings.variants.findIndex(({ name }) => name === b),
    )
    .map((name) => ({
      name,
      p99: variantMetric(trials, name, `${role}.latencyMs.p99`),
      okPerSecond: variantMetric(trials, name, 'load.okPerSecond'),
    }))
    .filter((each): each is Standing => each.p99 !== null && each.okPerSecond !== null);

  const [baseline, ...candidates] = standings;
  if (candidates.length === 0) {
    const last = trials.findLast(({ instrumentedBy }) => instrumentedBy === null);
    if (last && settings.variants.length > 1) return `With ${last.variant}, the cause is ${diagnosisSentence(last)}.`;
    if (last) return `${diagnosisSentence(last).replace(/^./, (first) => first.toUpperCase())}.`;
    return status === 'running' ? 'No trial has finished yet.' : 'No trial finished.';
  }

  // Errors are quick, so a variant that mostly fails is named only if all do.
  const working = candidates.filter(({ name }) => Number(variantMetric(trials, name, 'load.failedShare')) <= MOSTLY);
  const others = working.length > 0 ? working : candidates;
  const clearlyBelow = (a: number, b: number): boolean => a * NOISE_FACTOR + NOISE_MS < b;
  const lowest = Math.min(...others.map(({ p99 }) => p99));
  const best = others
    .filter(({ p99 }) => !clearlyBelow(lowest, p99))
    .reduce((a, b) => (b.okPerSecond > a.okPerSecond ? b : a));
  const figures = `${formatMs(best.p99)} against ${formatMs(baseline.p99)}`;
  const change = clearlyBelow(best.p99, baseline.p99)
    ? `${formatRatio(baseline.p99 / best.p99)} times lower than`
    : clearlyBelow(baseline.p99, best.p99)
      ? `${formatRatio(best.p99 / baseline.p99)} times higher than`
      : 'too close to tell from that';
  return `With ${best.name}, the ${role}'s p99 is ${change} with ${baseline.name} (${figures}), at ${throughput(best, baseline)}.`;
}
