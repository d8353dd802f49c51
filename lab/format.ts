// Figures as people read them. Used in the terminal, in Markdown and in the page.

/** Three significant digits at most, but whole numbers are never rounded to tens. */
export function formatNumber(value: number | null): string {
  if (value === null) return '–';
  const size = Math.abs(value);
  const digits = size >= 9.95 || size === 0 ? 0 : size >= 0.095 ? 1 : 2;
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function formatMs(ms: number | null): string {
  if (ms === null) return '–';
  return ms >= 999.5 ? `${(ms / 1000).toFixed(1)} s` : `${formatNumber(ms)} ms`;
}

export function formatShare(share: number | null): string {
  if (share === null) return '–';
  return share > 0 && share < 0.0095 ? `${(share * 100).toFixed(1)}%` : `${Math.round(share * 100)}%`;
}

export function formatRatio(ratio: number | null): string {
  if (ratio === null) return '–';
  return ratio >= 9.95 ? formatNumber(ratio) : String(Number(ratio.toPrecision(2)));
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** A wait, as roughly as one would say it. */
export function formatSpan(ms: number): string {
  if (ms < 119_500) return `${Math.ceil(ms / 1000)} s`;
  return ms < 7_200_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}
