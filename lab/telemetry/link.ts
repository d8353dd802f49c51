import type { RunRecord } from '../run/record.ts';
import { spanOf } from './labels.ts';

export const DASHBOARDS = { latency: 'looplab-latency', beforeAfter: 'looplab-before-after' };
const MARGIN_MS = 1000;

/** The dashboard with this run chosen: following it while it runs, and afterwards over exactly its time. */
export function grafanaLink(origin: string, { id, startedAt, status, trials }: RunRecord): string {
  const last = trials.at(-1);
  const range: Record<string, string> =
    status === 'running' || !last
      ? { from: String(Date.parse(startedAt)), to: 'now' }
      : { from: String(spanOf(trials[0]).since - MARGIN_MS), to: String(spanOf(last).at + MARGIN_MS) };
  return `${origin}/d/${DASHBOARDS.latency}?${new URLSearchParams({ 'var-run': id, ...range })}`;
}
