// What the lab hands to the browser. Text and tables are already HTML; these are the figures that get drawn.

export type Unit = 'ms' | '/s' | 'MB' | 'ratio' | 'count';

export type Column =
  'load' | 'bystander' | 'server' | 'delay' | 'utilization' | 'pool' | 'throughput' | 'errors' | 'gc' | 'rss' | 'heap';

/** One trial on the time axis. */
export interface Lane {
  name: string;
  durationMs: number;
  bucketMs: number;
  /** One value for each bucket. A column that was never measured is absent. */
  columns: Partial<Record<Column, (number | null)[]>>;
  stalls: [atMs: number, durationMs: number][];
}

export interface Axis {
  label: string;
  /** "nines" is a percentile as -log10(1 - fraction), so that 2 is p99. */
  unit: Unit | 'nines';
  log?: boolean;
  /** For a knob: the names of the positions 0, 1, 2 and so on. */
  names?: string[];
}

export type Point = [x: number, y: number, extra?: { interval?: [number, number]; note?: string; hollow?: boolean }];

export interface Series {
  name: string;
  /** Which colour and shape. A variant has the same in every plot. */
  style: number;
  points: Point[];
}

export interface Plot {
  title: string;
  /** A scatter has the same range on both axes, and their diagonal. */
  kind: 'scatter' | 'curves' | 'steps';
  x: Axis;
  y: Axis;
  series: Series[];
  guides?: { axis: 'x' | 'y'; at: number; label: string }[];
}

/** Trials that are drawn together: a round, or one variant's steps in a capacity search. */
export interface Group {
  label: string;
  lanes: Lane[];
  plots: Plot[];
}

export interface FlameNode {
  name: string;
  place: string;
  own: boolean;
  /** Milliseconds, with those of its callees. */
  value: number;
  children: FlameNode[];
}

export interface Drawings {
  groups: Group[];
  /** An element with `data-plot="n"` or `data-flame="n"` shows the nth. */
  plots: Plot[];
  flames: FlameNode[];
}

export interface Page {
  title: string;
  body: string;
  drawings: Drawings;
}

/** What the live page gets twice a second. */
export interface Tick {
  /** The trial that is running. */
  lane: Lane;
  /** HTML for its latest stalls. */
  stalls: string;
}
