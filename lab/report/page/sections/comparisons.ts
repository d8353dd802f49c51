import type { Comparison, RunRecord } from '../../../run/record.ts';
import { comparisonGrid } from '../../grids.ts';
import { byCandidate, gateFailures, gateSentence, methodSentence, studyNotes } from '../../study.ts';
import { badge, type Content, html, list, type Markup, section, type Tone, table } from '../markup.ts';

const TONES: Record<string, Tone> = {
  better: 'good',
  best: 'good',
  held: 'good',
  equivalent: 'plain',
  worse: 'bad',
  missed: 'bad',
  'fails more': 'bad',
  'requests fail': 'bad',
  'falls behind': 'bad',
};

export const verdictBadge = (verdict: string): Markup => badge(TONES[verdict] ?? 'unsure', verdict);

/** The interval on a logarithmic scale with no change in the middle, over the margin's band. */
function intervalBar({ ratio, interval, margin, verdict }: Comparison): Content {
  if (ratio === null) return null;
  const [low, high] = interval ?? [ratio, ratio];
  // Each row has its own scale: beside a hundredfold gain, another metric's margin would be too thin to see.
  const reach = 1.1 * Math.max(...[low, high, 1 + 4 * margin].map((each) => Math.abs(Math.log(each))));
  const at = (each: number): number => 50 + (50 * Math.log(each)) / reach;
  const span = (from: number, to: number): string => `left:${at(from).toFixed(1)}%;right:${(100 - at(to)).toFixed(1)}%`;
  return html`<span class="interval ${TONES[verdict ?? ''] ?? 'unsure'}" aria-hidden="true"><i style="${span(1 - margin, 1 + margin)}"></i><b style="${span(low, high)}"></b><u style="${span(ratio, ratio)}"></u></span>`;
}

function candidateTable(comparisons: Comparison[]): Markup {
  const [{ baseline, candidate }] = comparisons;
  const rows = comparisonGrid(comparisons).rows.map(([metric, before, after, change, interval, verdict], i) => [
    metric,
    before,
    after,
    html`<b>${change}</b>`,
    interval,
    intervalBar(comparisons[i]),
    verdictBadge(verdict),
  ]);
  const scale = html`<span class="scale"><span>lower</span><span>same</span><span>higher</span></span>`;
  const heads = ['metric', baseline, candidate, 'change', 'interval', scale, 'verdict'];
  return table(`${candidate} against ${baseline}`, heads, rows, 'figures comparison');
}

export function comparisons(record: RunRecord): Content {
  const tables = byCandidate(record.comparisons).map(candidateTable);
  if (tables.length === 0) return null;
  const refused = gateFailures(record).map((each) => html`${badge('bad', 'gate failed')} ${gateSentence(each)}`);
  return section(
    record.sweep ? 'Comparisons' : 'Before and after',
    null,
    record.sweep
      ? html`<details><summary>Each value against ${record.comparisons[0].baseline}</summary>${tables}</details>`
      : tables,
    list([...refused, ...studyNotes(record)]),
    html`<p class="hint">${methodSentence(record)} A bar is the interval, on its row's own log scale, and the grey band the margin.</p>`,
  );
}
