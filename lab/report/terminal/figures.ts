import { formatNumber, formatShare } from '../../format.ts';
import type { Trial } from '../../run/record.ts';
import type { Grid } from '../grids.ts';
import { plain, table } from './style.ts';

interface Column {
  head: string;
  cell(trial: Trial): string;
  shown?(trials: Trial[]): boolean;
}

const loaded = (trials: Trial[]): boolean => trials.some(({ load }) => load);
const lost = ({ load, bystander }: Trial): number =>
  [load, bystander].reduce((count, each) => count + (each ? each.failed + each.unfinished : 0), 0);
const anyLost = (trials: Trial[]): boolean => trials.some(lost);
const figure = (value: number | null | undefined): string => formatNumber(value ?? null);

const COLUMNS: Column[] = [
  { head: 'good\nreplies\n/s', cell: ({ load }) => figure(load?.okPerSecond), shown: loaded },
  { head: 'failed\nor no\nreply', cell: (trial) => lost(trial).toLocaleString('en-US'), shown: anyLost },
  { head: 'load\np50\nms', cell: ({ load }) => figure(load?.latencyMs.p50), shown: loaded },
  { head: 'load\np99\nms', cell: ({ load }) => figure(load?.latencyMs.p99), shown: loaded },
  {
    head: 'requests',
    cell: ({ server }) => server.requests.toLocaleString('en-US'),
    shown: (trials) => !loaded(trials),
  },
  { head: 'server\np99\nms', cell: ({ server }) => figure(server.latencyMs.p99), shown: (trials) => !loaded(trials) },
  {
    head: 'bystander\np99\nms',
    cell: ({ bystander }) => figure(bystander?.latencyMs.p99),
    shown: (trials) => trials.some(({ bystander }) => bystander),
  },
  { head: 'loop\ndelay\np99 ms', cell: ({ loop }) => figure(loop.delayMs.p99) },
  { head: 'loop\nutil.', cell: ({ loop }) => formatShare(loop.utilization) },
  { head: 'pool\nwait\np99 ms', cell: ({ pool }) => figure(pool.waitMs.p99) },
  { head: 'peak\nmemory\nMB', cell: ({ memory }) => figure(memory.peakRssMb) },
];

export function trialName({ variant, status, instrumentedBy }: Trial): string {
  return plain(variant) + (status === 'failed' ? ' (failed)' : instrumentedBy ? ' (clinic)' : '');
}

/** One row for each trial. */
export function figuresGrid(trials: Trial[]): Grid {
  const columns = COLUMNS.filter(({ shown }) => shown?.(trials) ?? true);
  return {
    head: ['variant', ...columns.map(({ head }) => head)],
    rows: trials.map((trial) => [trialName(trial), ...columns.map(({ cell }) => cell(trial))]),
  };
}

export function figuresTable(trials: Trial[]): string {
  const { head, rows } = figuresGrid(trials);
  return table(head, rows);
}

/** One row for each process, where several serve the port. */
export function processesGrid({ processes }: Trial): Grid {
  return {
    head: ['process', 'loop delay p99 ms', 'longest ms', 'util.', 'stalls'],
    rows: processes.map(({ pid, delayMs, utilization, stallCount }) => [
      String(pid),
      formatNumber(delayMs.p99),
      formatNumber(delayMs.max),
      formatShare(utilization),
      String(stallCount),
    ]),
  };
}

export function processesTable(trial: Trial): string {
  const { head, rows } = processesGrid(trial);
  return table(head, rows);
}
