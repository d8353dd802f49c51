import type { Column, Unit } from '../data.ts';

export interface Line {
  column: Column;
  label: string;
  /** A variable of the style sheet. */
  colour: string;
  width?: number;
  dash?: number[];
  filled?: boolean;
}

export interface PanelSpec {
  unit: Unit;
  log?: boolean;
  /** The axis reaches at least this far, so that noise does not fill the panel. */
  leastTop: number;
  lines: Line[];
}

const single = (column: Column, label: string, colour: string): Line[] => [{ column, label, colour, filled: true }];

/** From the top. The first has the stalls and the trials' names, and the first and the last the time axis. */
export const PANELS: PanelSpec[] = [
  {
    unit: 'ms',
    log: true,
    leastTop: 40,
    lines: [
      { column: 'delay', label: 'loop delay', colour: 'c0', filled: true },
      { column: 'server', label: 'server-side latency', colour: 'c2', width: 2, dash: [2, 3] },
      { column: 'load', label: 'load latency', colour: 'quiet', width: 2, dash: [8, 4] },
      { column: 'bystander', label: 'bystander latency', colour: 'c1', width: 2.5 },
    ],
  },
  { unit: 'ratio', leastTop: 1, lines: single('utilization', 'loop utilization', 'c0') },
  { unit: 'ms', leastTop: 20, lines: single('pool', 'pool wait', 'c3') },
  { unit: '/s', leastTop: 1, lines: single('throughput', 'good replies', 'c2') },
  { unit: '/s', leastTop: 1, lines: single('errors', 'errors, timeouts', 'c0') },
  { unit: 'ratio', leastTop: 0.1, lines: single('gc', 'time in GC', 'c4') },
  {
    unit: 'MB',
    leastTop: 1,
    lines: [...single('rss', 'memory (RSS)', 'c1'), { column: 'heap', label: 'heap', colour: 'c1', dash: [4, 3] }],
  },
];
