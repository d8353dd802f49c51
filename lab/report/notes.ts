import { metricInfo } from '../analysis/metrics.ts';
import { sum } from '../analysis/span.ts';
import { formatMs, formatNumber, formatRatio, plural } from '../format.ts';
import type { ExpectationResult, Frame, RunRecord } from '../run/record.ts';

export function placeText({ file, line }: Frame): string {
  return line === null ? file : `${file}:${line}`;
}

/** The load and the machine, for a record with at least one trial. A capacity search varies the load itself. */
export function conditionsText({ settings, environment, trials, capacity }: RunRecord): string {
  const either = (values: string[]): string => [...new Set(values)].filter(Boolean).join(' or ');
  const loads = trials.map(({ offered: { connections, rate } }) =>
    connections !== null ? plural(connections, 'connection') : rate !== null ? `${formatNumber(rate)} requests/s` : '',
  );
  const parts = [
    !capacity && either(loads),
    settings.bystander && `bystander at ${formatNumber(settings.bystander.rate)}/s`,
    !capacity && `${formatMs(trials[0].durationMs)} measured`,
    `Node ${either(trials.map(({ runtime }) => runtime.node))}`,
    plural(environment.cores, 'core'),
  ];
  return parts.filter(Boolean).join(', ');
}

/** In a study these would come once for each trial. It gives totals, and says itself where samples are too few. */
const TOLD_BY_STUDY = ['failed', 'unfinished', 'few-samples'];

function failureTotals({ trials, settings }: RunRecord): string[] {
  return settings.variants.flatMap(({ name }) =>
    (['load', 'bystander'] as const).flatMap((role) => {
      const streams = trials.filter(({ variant }) => variant === name).flatMap((trial) => trial[role] ?? []);
      const [ok, failed, unfinished] = (['ok', 'failed', 'unfinished'] as const).map((key) =>
        sum(streams.map((stream) => stream[key])),
      );
      const all = plural(ok + failed + unfinished, `${role} request`);
      const [some, others] = [failed, unfinished].map((count) => count.toLocaleString('en-US'));
      return failed + unfinished > 0 ? `${name}: of ${all}, ${some} failed and ${others} got no reply in time.` : [];
    }),
  );
}

/** Each warning once, with the variants that it is about. */
export function warningLines(record: RunRecord): string[] {
  const { trials, settings } = record;
  const studied = Boolean(record.study ?? record.capacity);
  const lines = new Map<string, { message: string; variants: Set<string> }>();
  for (const { variant, warnings } of trials) {
    for (const { kind, message } of warnings) {
      if (studied && TOLD_BY_STUDY.includes(kind)) continue;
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
  const told = [...lines.values()].map(({ message, variants }) =>
    settings.variants.length > 1 ? `${[...variants].join(', ')}: ${message}` : message,
  );
  return studied ? [...failureTotals(record), ...told] : told;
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
