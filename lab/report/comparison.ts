// A comparison in words, for the terminal, Markdown and the page.
import { metricInfo } from '../analysis/metrics.ts';
import { formatMs, formatNumber, formatRatio, formatShare, plural } from '../format.ts';
import type { Comparison } from '../run/study-record.ts';

/** Past this, more rounds are no practical advice. */
const MOST_ROUNDS = 1000;

export function listOf(items: string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

export function metricText(metric: string, value: number | null): string {
  if (value === null) return formatNumber(null);
  const { unit } = metricInfo(metric);
  if (unit === 'ms') return formatMs(value);
  if (unit === 'ratio') return formatShare(value);
  return formatNumber(value) + { '/s': '/s', MB: ' MB', count: '' }[unit];
}

/** A ratio as "-20%" or "+3.1%", and one of 3 or more as "×12". */
export function changeText(ratio: number | null): string {
  if (ratio === null) return formatNumber(null);
  if (ratio >= 3) return `×${formatRatio(ratio)}`;
  const percent = Math.abs(ratio - 1) * 100;
  return `${ratio < 1 ? '-' : '+'}${percent.toFixed(percent < 9.95 || (ratio < 1 && percent > 99) ? 1 : 0)}%`;
}

export function intervalText({ interval }: Comparison): string {
  return interval ? interval.map(changeText).join(' to ') : formatNumber(null);
}

export function roundsText(rounds: number): string {
  return rounds > MOST_ROUNDS ? `over ${formatNumber(MOST_ROUNDS)} rounds` : `about ${plural(rounds, 'round')}`;
}

const CAVEATS: Record<NonNullable<Comparison['caveat']>, string> = {
  unmeasured: 'not measured',
  'few-samples': 'few samples',
  'few-rounds': 'few rounds',
  'fails-more': 'fails more',
};

/** A word or two for a table's cell. */
export function verdictText({ verdict, caveat }: Comparison): string {
  return caveat ? CAVEATS[caveat] : (verdict as string);
}

/** Such as "throughput -20% (-24% to -16%)". */
export function changePhrase(comparison: Comparison): string {
  return `${metricInfo(comparison.metric).label} ${changeText(comparison.ratio)} (${intervalText(comparison)})`;
}
