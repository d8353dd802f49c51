import type { RunRecord } from '../../run/record.ts';
import type { Capacity, CapacityResult } from '../../run/study-record.ts';
import { capacityMethod, capacitySentence } from '../capacity.ts';
import { stepGrid } from '../grids.ts';
import { bars } from './bars.ts';
import { warnings } from './run.ts';
import { coloured, heading } from './study.ts';
import { paint, paragraph, plain, table } from './style.ts';

const BAR_WIDTH = 14;

/** The load's p99 against the rate. */
function stepTable(capacity: Capacity, result: CapacityResult): string {
  const { head, rows } = stepGrid(capacity, result);
  const drawn = bars(
    result.steps.map(({ latencyMs }) => latencyMs.p99),
    BAR_WIDTH,
  );
  const withBar = (row: string[], bar: string): string[] => row.toSpliced(4, 0, bar);
  const cells = rows.map((row, i) => withBar(row.with(-1, coloured(row.at(-1) as string)), drawn[i]));
  return `${paragraph(plain(result.variant))}\n${table(withBar(head, ''), cells)}`;
}

export function renderCapacity(record: RunRecord): string {
  const { capacity } = record;
  const tried = capacity?.results.filter(({ steps }) => steps.length > 0) ?? [];
  if (!capacity || tried.length === 0) return '';
  const blocks = [
    heading(record),
    ...tried.map((result) => stepTable(capacity, result)),
    paint.bold(paragraph(plain(capacitySentence(capacity)))),
    warnings(record),
    paint.dim(paragraph(capacityMethod(capacity))),
  ];
  return blocks.filter(Boolean).join('\n\n');
}
