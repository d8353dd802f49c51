import type { Columns, Packed, Slice, Timeline } from '../run/record.ts';
import { Histogram, rounded } from './histogram.ts';
import { sum } from './span.ts';

export const BUCKET_MS = 100;
/** Past this many buckets, neighbours are merged. A ten-minute trial still has buckets of under a second. */
const MAX_BUCKETS = 800;

const present = (values: (number | null)[]): number[] => values.filter((value) => value !== null);
const total = (values: (number | null)[]): number | null =>
  present(values).length ? rounded(sum(present(values))) : null;
const highest = (values: (number | null)[]): number | null =>
  present(values).length ? Math.max(...present(values)) : null;
const merged = (parts: (Packed | null)[]): Packed | null => Histogram.of(parts).pack();

function byKey<Value>(parts: Record<string, Value>[], merge: (values: Value[]) => Value | null): Record<string, Value> {
  const keys = new Set(parts.flatMap((part) => Object.keys(part)));
  const valuesOf = (key: string): Value[] => parts.filter((part) => Object.hasOwn(part, key)).map((part) => part[key]);
  return Object.fromEntries([...keys].map((key) => [key, merge(valuesOf(key)) as Value]));
}

/** How each column's values combine over neighbouring buckets. Histograms are merged: percentiles are never averaged. */
const MERGE: { [Key in keyof Slice]: (values: Slice[Key][], slices: Slice[]) => Slice[Key] } = {
  atMs: ([first]) => first,
  lengthMs: (values) => rounded(sum(values)),
  loadLatency: merged,
  loadOk: total,
  loadFailed: total,
  loadUnfinished: total,
  bystanderLatency: merged,
  bystanderOk: total,
  bystanderFailed: total,
  bystanderUnfinished: total,
  serverLatency: (values) => byKey(values, merged),
  serverFailed: sum,
  loopDelay: merged,
  utilization: (_, slices) => {
    const measured = slices.filter(({ utilization }) => utilization !== null);
    const busyMs = sum(measured.map(({ utilization, lengthMs }) => (utilization as number) * lengthMs));
    return measured.length ? rounded(busyMs / sum(measured.map(({ lengthMs }) => lengthMs))) : null;
  },
  poolWait: merged,
  gcMs: total,
  rssMb: highest,
  heapMb: highest,
  blockedMs: (values) => byKey(values, total),
};

const KEYS = Object.keys(MERGE) as (keyof Slice)[];

export function mergeSlices(slices: Slice[]): Slice {
  const column = <Key extends keyof Slice>(key: Key): Slice[Key] =>
    MERGE[key](
      slices.map((slice) => slice[key]),
      slices,
    );
  return Object.fromEntries(KEYS.map((key) => [key, column(key)])) as Slice;
}

/** Merges consecutive slices into buckets of `bucketMs`, a multiple of their own length. */
export function coarsen(slices: Slice[], bucketMs: number): Slice[] {
  const groups = new Map<number, Slice[]>();
  for (const slice of slices) {
    const index = Math.floor(slice.atMs / bucketMs);
    if (!groups.get(index)?.push(slice)) groups.set(index, [slice]);
  }
  return [...groups.values()].map((group) => (group.length === 1 ? group[0] : mergeSlices(group)));
}

export function slicesOf({ columns }: Timeline): Slice[] {
  return columns.atMs.map((_, i) => Object.fromEntries(KEYS.map((key) => [key, columns[key][i]])) as Slice);
}

/** Collects slices in bounded memory, by doubling the bucket whenever there are too many. */
export class TimelineBuilder {
  bucketMs: number = BUCKET_MS;
  slices: Slice[] = [];

  add(slice: Slice): void {
    const last = this.slices.at(-1);
    if (last && slice.atMs < last.atMs + this.bucketMs) this.slices.splice(-1, 1, mergeSlices([last, slice]));
    else this.slices.push(slice);
    if (this.slices.length <= MAX_BUCKETS) return;
    this.bucketMs *= 2;
    this.slices = coarsen(this.slices, this.bucketMs);
  }

  build(): Timeline {
    const columns = Object.fromEntries(KEYS.map((key) => [key, this.slices.map((slice) => slice[key])]));
    return { bucketMs: this.bucketMs, columns: columns as Columns };
  }
}
