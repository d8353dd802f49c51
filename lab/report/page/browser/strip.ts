import type { Column, Lane } from '../data.ts';

/** The space between two trials, as a share of all the measured time. */
const GAP_SHARE = 0.012;
const TICK_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 86_400, 432_000];
/** Those that are counted where a wait ends. */
const WAITS: Column[] = ['load', 'bystander', 'server', 'pool'];

export interface Placed extends Lane {
  startMs: number;
}

export type Value = number | null | undefined;

/** Waits are counted where they end. Drawn over all the time that they lasted, they line up with their cause. */
function inProgress(ended: (number | null)[], bucketMs: number): Value[] {
  const values: Value[] = [...ended];
  ended.forEach((ms, bucket) => {
    if (ms === null) return;
    for (let i = bucket - 1; i >= Math.max(Math.floor(bucket + 1 - ms / bucketMs), 0); i--) {
      // The last bucket also holds what ended long after it. Those waits are drawn back only to the last reply.
      if (bucket === ended.length - 1 && ended[i] !== null) break;
      values[i] = Math.max(values[i] ?? 0, ms);
    }
  });
  return values;
}

/** Trials laid end to end on one axis, so that they share its scales, cursor and zoom. */
export class Strip {
  readonly lanes: Placed[] = [];
  /** The middle of each bucket, and one place in the gap after each trial. */
  readonly times: number[] = [];
  readonly endMs: number;

  constructor(lanes: Lane[]) {
    const gapMs = GAP_SHARE * lanes.reduce((total, { durationMs }) => total + durationMs, 0);
    let startMs = 0;
    for (const lane of lanes) {
      const { bucketMs, durationMs } = lane;
      this.lanes.push({ ...lane, startMs });
      for (let i = 0; i < bucketCount(lane); i++)
        this.times.push(startMs + (i * bucketMs + Math.min((i + 1) * bucketMs, durationMs)) / 2);
      this.times.push(startMs + durationMs + gapMs / 2);
      startMs += durationMs + gapMs;
    }
    this.endMs = Math.max(startMs - gapMs, 100);
  }

  /** Null breaks a line, and undefined is drawn across. */
  values(column: Column): Value[] {
    return this.lanes.flatMap((lane) => {
      const values = lane.columns[column] ?? Array(bucketCount(lane)).fill(null);
      if (WAITS.includes(column)) return [...inProgress(values, lane.bucketMs), null];
      // Only a free loop can report its heap.
      return [...values.map((value) => (column === 'heap' ? (value ?? undefined) : value)), null];
    });
  }

  laneAt(ms: number): Placed | undefined {
    return this.lanes.findLast(({ startMs }) => startMs <= ms);
  }

  /** Round times, counted from the start of each trial, with their labels. */
  ticks(fromMs: number, toMs: number, most: number): Map<number, string> {
    const leastMs = (toMs - fromMs) / most;
    const seconds = TICK_SECONDS.find((each) => each * 1000 >= leastMs) ?? leastMs / 1000;
    const [unitMs, unit] = seconds >= 3600 ? [3_600_000, 'h'] : seconds >= 60 ? [60_000, 'min'] : [1000, 's'];
    const ticks = new Map<number, string>();
    let last = Number.NEGATIVE_INFINITY;
    for (const lane of this.lanes) {
      const room = lane === this.lanes.at(-1) ? 0 : leastMs / 2;
      const stepMs = seconds * 1000;
      const first = Math.max(Math.ceil((fromMs - lane.startMs) / stepMs), 0) * stepMs;
      for (let ms = first; (ms === 0 || ms <= lane.durationMs - room) && lane.startMs + ms <= toMs; ms += stepMs) {
        if (lane.startMs + ms - last < leastMs / 2) continue;
        last = lane.startMs + ms;
        ticks.set(last, `${Number((ms / unitMs).toFixed(1))} ${unit}`);
      }
    }
    return ticks;
  }
}

/** Throughput is counted in every bucket. */
const bucketCount = ({ columns }: Lane): number => columns.throughput?.length ?? 0;
