import { metricInfo } from '../../analysis/metrics.ts';
import type { RunRecord } from '../../run/record.ts';
import type { Comparison, Sweep } from '../../run/study-record.ts';
import { metricText } from '../comparison.ts';
import { findingSentence } from '../finding.ts';
import { comparisonGrid, standingText } from '../grids.ts';
import { byCandidate, commandLines, gateFailures, gateSentence, methodSentence, studyNotes } from '../study.ts';
import { sweepDetails } from '../sweep.ts';
import { bars } from './bars.ts';
import { conditions, title, warnings } from './run.ts';
import { paint, paragraph, plain, table } from './style.ts';

const BAR_WIDTH = 24;
const COLOURS: Record<string, (text: string) => string> = {
  better: paint.green,
  best: paint.green,
  held: paint.green,
  equivalent: paint.cyan,
  worse: paint.red,
  missed: paint.red,
};

export const coloured = (verdict: string): string => (COLOURS[verdict] ?? paint.yellow)(verdict);

function candidateTable(comparisons: Comparison[]): string {
  const { head, rows } = comparisonGrid(comparisons);
  const [{ baseline, candidate }] = comparisons;
  const cells = rows.map((row) => [...row.slice(0, -1), coloured(row.at(-1) as string)]);
  return `${paragraph(plain(`${candidate} against ${baseline}`))}\n${table(head, cells)}`;
}

/** One metric against the knob. */
function sweepChart(sweep: Sweep, metric: string): string {
  const decides = metric === sweep.metric;
  const drawn = bars(
    sweep.points.map(({ figures }) => figures[metric].mean),
    BAR_WIDTH,
  );
  const rows = sweep.points.map(({ value, variant, figures }, i) => [
    plain(value),
    drawn[i],
    metricText(metric, figures[metric].mean),
    figures[metric].interval?.map((end) => metricText(metric, end)).join(' to ') ?? '',
    ...(decides ? [coloured(standingText(sweep, variant))] : []),
  ]);
  const head = ['value', metricInfo(metric).label.padEnd(BAR_WIDTH), 'mean', '95% interval'];
  return table(decides ? [...head, 'against best'] : head, rows);
}

export function gateLines(record: RunRecord): string {
  const lead = 'Gate failed: ';
  return gateFailures(record)
    .map((each) => paragraph(plain(gateSentence(each)), lead).replace(lead, paint.red(lead)))
    .join('\n');
}

export function heading(record: RunRecord): string {
  const commands = commandLines(record).map((line) => paint.dim(paragraph(plain(line))));
  return [title(record), ...commands, conditions(record)].join('\n');
}

export function renderStudy(record: RunRecord): string {
  const { study, sweep, comparisons } = record;
  if (!study || comparisons.length === 0) return '';
  const figures = sweep
    ? [...new Set([sweep.metric, ...study.metrics])].map((metric) => sweepChart(sweep, metric))
    : byCandidate(comparisons).map(candidateTable);
  const details = [...(sweep ? sweepDetails(sweep) : []), ...studyNotes(record)];
  const blocks = [
    heading(record),
    sweep && paragraph(`Each metric against ${plain(sweep.name)}:`),
    ...figures,
    paint.bold(paragraph(plain(findingSentence(record)))),
    details.map((line) => paragraph(plain(line), '- ')).join('\n'),
    warnings(record),
    paint.dim(paragraph(methodSentence(record))),
    gateLines(record),
  ];
  return blocks.filter(Boolean).join('\n\n');
}
