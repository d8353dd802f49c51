// Makes points of a run's timeline. A live run and a saved one take the same way through here.
import { Histogram } from '../analysis/histogram.ts';
import { PERCENTILES } from '../analysis/metrics.ts';
import { mergeSlices } from '../analysis/timeline.ts';
import type { Packed, RunRecord, Slice } from '../run/record.ts';
import { type Attributes, type InstrumentName, type Point, STATISTICS } from './instruments.ts';
import { bounded, routeAttributes, runAttributes, type TrialName } from './labels.ts';
import { Totals } from './totals.ts';

/** A four-second trial still makes a line, and a day of watching stays small. */
export const INTERVAL_MS = 500;
const MEGABYTE = 2 ** 20;

type Reading = [name: InstrumentName, value: number | null, attributes?: Attributes];

function streamsOf(slice: Slice) {
  return (['load', 'bystander'] as const).flatMap((stream) => {
    const [ok, latency] = [slice[`${stream}Ok`], slice[`${stream}Latency`]];
    const errors = { failed: slice[`${stream}Failed`], unfinished: slice[`${stream}Unfinished`] };
    return ok === null ? [] : [{ stream, ok, latency, errors }];
  });
}

/** An interval with no samples has no point, since a zero would read as fast. */
function spread(name: string, parts: (Packed | null)[], attributes?: Attributes): Reading[] {
  const all = Histogram.of(parts);
  if (all.count === 0) return [];
  return STATISTICS.map((each) => {
    const ms = each === 'mean' ? all.sum / all.count : (all.percentile(PERCENTILES[each]) as number);
    return [`${name}.${each}` as InstrumentName, ms / 1000, attributes];
  });
}

function readingsOf(slice: Slice): Reading[] {
  const { gcMs, rssMb, heapMb, lengthMs } = slice;
  const served = Object.values(slice.serverLatency);
  return [
    ...spread('nodejs.eventloop.delay', [slice.loopDelay]),
    ['nodejs.eventloop.utilization', slice.utilization],
    ...streamsOf(slice).flatMap(({ stream, ok, latency }): Reading[] => [
      ...spread('looplab.client.latency', [latency], { stream }),
      ['looplab.client.throughput', (ok * 1000) / lengthMs, { stream }],
    ]),
    ...spread('looplab.server.latency', served),
    ['looplab.server.throughput', (Histogram.of(served).count * 1000) / lengthMs],
    ...spread('looplab.pool.wait', [slice.poolWait]),
    ['looplab.gc.share', gcMs && gcMs / lengthMs],
    ['looplab.memory.rss', rssMb && Math.round(rssMb * MEGABYTE)],
    ['looplab.memory.heap', heapMb && Math.round(heapMb * MEGABYTE)],
  ];
}

export class Series {
  readonly #record: RunRecord;
  readonly #totals = new Map<string, Totals>();
  readonly #route = bounded();
  readonly #culprit = bounded();
  #trial: TrialName | null = null;
  #slices: Slice[] = [];

  constructor(record: RunRecord) {
    this.#record = record;
  }

  /** Takes a trial's slices in order, and gives points whenever an interval is full. */
  add(trial: TrialName, slice: Slice): Point[] {
    // A trial that was cut short never says that it has ended.
    const earlier = trial.startedAt === this.#trial?.startedAt ? [] : this.flush();
    this.#trial = trial;
    this.#slices.push(slice);
    const full = slice.atMs + slice.lengthMs - this.#slices[0].atMs >= INTERVAL_MS;
    return full ? [...earlier, ...this.flush()] : earlier;
  }

  /** The points of an interval that has begun. */
  flush(): Point[] {
    if (!this.#trial || this.#slices.length === 0) return [];
    const { variant, startedAt, instrumentedBy } = this.#trial;
    const slice = mergeSlices(this.#slices.splice(0));
    const since = Date.parse(startedAt) + slice.atMs;
    const at = since + Math.max(Math.round(slice.lengthMs), 1);
    const shared = {
      ...runAttributes(this.#record, variant),
      ...(instrumentedBy && { instrumented_by: instrumentedBy }),
    };

    const key = JSON.stringify(shared);
    const totals = this.#totals.get(key) ?? new Totals();
    this.#totals.set(key, totals);
    totals.begin(since, slice.atMs === 0);
    this.#count(totals, slice);
    const gauges = readingsOf(slice).flatMap(([name, value, attributes = {}]) =>
      value === null ? [] : [{ name, attributes, since, at, value }],
    );
    return [...gauges, ...totals.end(at)].map((point) => ({
      ...point,
      attributes: { ...shared, ...point.attributes },
    }));
  }

  #count(totals: Totals, slice: Slice): void {
    for (const { stream, latency, errors } of streamsOf(slice)) {
      totals.add('http.client.request.duration', { stream }, latency);
      for (const [outcome, count] of Object.entries(errors))
        totals.add('looplab.client.errors', { stream, outcome }, count);
    }
    for (const [route, latency] of Object.entries(slice.serverLatency))
      totals.add('http.server.request.duration', routeAttributes(this.#route(route)), latency);
    totals.add('looplab.server.errors', {}, slice.serverFailed);
    for (const [culprit, ms] of Object.entries(slice.blockedMs))
      totals.add('looplab.blocked.time', { culprit: this.#culprit(culprit) }, ms / 1000);
  }
}
