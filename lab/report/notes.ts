import { metricInfo } from '../analysis/metrics.ts';
import { formatRatio } from '../format.ts';
import type { ExpectationResult, Frame, RunRecord } from '../run/record.ts';

export function placeText({ file, line }: Frame): string {
  return line === null ? file : `${file}:${line}`;
}

/** Each warning once, with the variants that it is about. */
export function warningLines({ trials, settings }: RunRecord): string[] {
  const lines = new Map<string, { message: string; variants: Set<string> }>();
  for (const { variant, warnings } of trials) {
    for (const { kind, message } of warnings) {
      // Counts of failures are results, and stay apart. The rest differ only in their figures.
      const key = kind === 'failed' || kind === 'unfinished' ? `${variant} ${message}` : message.replace(/[\d.]+/g, '');
      const known = lines.get(key);
      const vague =
        known && known.message !== message
          ? message.replace(/on \d+ samples/, 'on under 100 samples').replace(/sent [\d.]+%/, 'sent over 1%')
          : message;
      lines.set(key, { message: vague, variants: new Set([...(known?.variants ?? []), variant]) });
    }
  }
  return [...lines.values()].map(({ message, variants }) =>
    settings.variants.length > 1 ? `${[...variants].join(', ')}: ${message}` : message,
  );
}

export function expectationText({
  metric,
  versusMetric,
  variant,
  versus,
  atLeast,
  atMost,
  ratio,
}: ExpectationResult): string {
  const wanted = [atLeast && `at least ${formatRatio(atLeast)}`, atMost && `at most ${formatRatio(atMost)}`]
    .filter(Boolean)
    .join(' and ');
  const { label } = metricInfo(metric);
  const what = versusMetric
    ? `${variant} ${label} / ${versus} ${metricInfo(versusMetric).label}`
    : `${label}, ${variant} / ${versus}`;
  return `${what} = ${formatRatio(ratio)} (expected ${wanted})`;
}
