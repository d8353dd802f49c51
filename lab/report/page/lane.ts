import { sum } from '../../analysis/span.ts';
import type { Loop, Packed, Slice } from '../../run/record.ts';
import type { Column, Lane } from './data.ts';

/** Counted over less, a handful of replies a second would jump between zero and many times the true rate. */
const RATE_WINDOW_MS = 1000;

export interface LaneSource {
  name: string;
  durationMs: number;
  bucketMs: number;
  slices: Slice[];
  stalls: Loop['stalls'];
}

/** Four significant digits: more than is shown, and short in a page. */
export const compact = (value: number): number => Number(value.toPrecision(4));

function worst(parts: (Packed | null)[]): number | null {
  return parts.reduce<number | null>((most, part) => (part ? Math.max(most ?? 0, part.max) : most), null);
}

/** Without a load of the lab's own, the server's counts stand in. */
function good({ loadOk, serverLatency, serverFailed }: Slice): number {
  return loadOk ?? sum(Object.values(serverLatency).map(({ counts }) => sum(counts))) - serverFailed;
}

function lost(slice: Slice): number {
  if (slice.loadFailed === null) return slice.serverFailed;
  return sum([slice.loadFailed, slice.loadUnfinished, slice.bystanderFailed, slice.bystanderUnfinished].map(Number));
}

/** For each bucket, the rate over the second around it. */
function perSecond({ slices, bucketMs }: LaneSource, count: (slice: Slice) => number, overtimeMs = 0): number[] {
  const width = Math.ceil(RATE_WINDOW_MS / bucketMs);
  const [counts, lengths] = [slices.map(count), slices.map(({ lengthMs }) => lengthMs)];
  lengths[lengths.length - 1] += overtimeMs - (overtimeMs % bucketMs);
  return slices.map((_, i) => {
    const from = Math.max(Math.min(i - (width >> 1), slices.length - width), 0);
    return (1000 * sum(counts.slice(from, from + width))) / sum(lengths.slice(from, from + width));
  });
}

export function longest(stalls: Loop['stalls'], most: number): Loop['stalls'] {
  return stalls.length <= most ? stalls : stalls.toSorted((a, b) => b.durationMs - a.durationMs).slice(0, most);
}

/** A trial's timeline as it is drawn. Each time is the worst of its bucket, so no stall is smoothed away. */
export function laneOf(source: LaneSource): Lane {
  const { name, durationMs, bucketMs, slices, stalls } = source;
  // The last bucket also holds the errors of the time after the window, in which its last requests were awaited.
  const last = slices.at(-1);
  const overtimeMs =
    last && last.atMs + last.lengthMs >= durationMs - 1 ? worst([last.loadLatency, last.bystanderLatency]) : 0;
  const all: Record<Column, (number | null)[]> = {
    load: slices.map(({ loadLatency }) => worst([loadLatency])),
    bystander: slices.map(({ bystanderLatency }) => worst([bystanderLatency])),
    server: slices.map(({ serverLatency }) => worst(Object.values(serverLatency))),
    delay: slices.map(({ loopDelay }) => worst([loopDelay])),
    utilization: slices.map(({ utilization }) => utilization),
    pool: slices.map(({ poolWait }) => worst([poolWait])),
    throughput: perSecond(source, good),
    errors: perSecond(source, lost, overtimeMs ?? 0),
    gc: slices.map(({ gcMs, lengthMs }) => (gcMs === null ? null : Math.min(gcMs / lengthMs, 1))),
    rss: slices.map(({ rssMb }) => rssMb),
    heap: slices.map(({ heapMb }) => heapMb),
  };
  const measured = Object.entries(all).filter(([, values]) => values.some((value) => value !== null));
  return {
    name,
    durationMs,
    bucketMs,
    columns: Object.fromEntries(
      measured.map(([key, values]) => [key, values.map((value) => (value === null ? null : compact(value)))]),
    ),
    stalls: stalls.map(({ atMs, durationMs }) => [Math.round(atMs), Math.round(durationMs)]),
  };
}
