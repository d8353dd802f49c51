// A capacity search in words, for the terminal, Markdown and the page.
import { formatShare } from '../format.ts';
import type { Capacity, CapacityResult, Step } from '../run/study-record.ts';
import { MAX_FAILED_SHARE } from '../study/capacity.ts';
import { listOf } from './comparison.ts';

/** A rate that was tried, in full: rounded, two neighbours could look the same. */
export const perSecond = (rate: number | null): string => `${rate?.toLocaleString('en-US')}/s`;

/** A word or two for a table's cell. */
export function stepText({ held, missed, generatorBehind }: Step): string {
  if (held) return 'held';
  if (generatorBehind) return 'generator behind';
  if (missed.includes('failures')) return 'requests fail';
  return missed.every((each) => each === 'backlog') ? 'falls behind' : 'missed';
}

export function resultSentence({ variant, rate, missedRate, limit, steps }: CapacityResult): string {
  if (steps.length === 0) return `${variant}: no rate was tried.`;
  const held = rate === null ? `${variant} held at no rate tried` : `${variant} holds at least ${perSecond(rate)}`;
  if (limit === null) return `${held}; the search did not finish.`;
  if (limit === 'ceiling') return `${held}, the highest rate that looplab offers.`;
  if (limit === 'generator')
    return `${held}; at ${perSecond(missedRate)} the generator, not the server, was the limit.`;
  if (rate === null) return `${held}, down to ${perSecond(missedRate)}.`;
  return `${variant} holds ${perSecond(rate)}, but not ${perSecond(missedRate)}.`;
}

export function capacitySentence({ objectives, results }: Capacity): string {
  return `For ${listOf(objectives)}: ${results.map(resultSentence).join(' ')}`;
}

/** How to read the figures. */
export function capacityMethod({ objectives }: Capacity): string {
  const failures = objectives.some((text) => text.startsWith('load.failedShare'))
    ? ''
    : `, and no more than ${formatShare(MAX_FAILED_SHARE)} of requests fail`;
  return `A rate holds when the median of its trials meets the objective, the server keeps up${failures}.`;
}
