// Every metric that the lab sends. The names outside looplab.* are OpenTelemetry's semantic conventions.

export interface Instrument {
  kind: 'gauge' | 'counter' | 'histogram';
  unit: string;
  description: string;
}

const gauge = (unit: string, description: string): Instrument => ({ kind: 'gauge', unit, description });
const counter = (unit: string, description: string): Instrument => ({ kind: 'counter', unit, description });
const histogram = (description: string): Instrument => ({ kind: 'histogram', unit: 's', description });

export const STATISTICS = ['mean', 'p50', 'p90', 'p99', 'max'] as const;

function spread<Name extends string>(name: Name, description: string) {
  const gauges = STATISTICS.map((each) => [`${name}.${each}`, gauge('s', `${description}: the interval's ${each}`)]);
  return Object.fromEntries(gauges) as Record<`${Name}.${(typeof STATISTICS)[number]}`, Instrument>;
}

export const INSTRUMENTS = {
  ...spread('nodejs.eventloop.delay', 'Event loop delay, weighted by time'),
  'nodejs.eventloop.utilization': gauge('1', 'Share of the time in which the event loop was busy'),
  'http.server.request.duration': histogram('Duration of requests as the server timed them, with no queueing'),
  'http.client.request.duration': histogram('Duration of requests as the load and the bystander timed them'),
  ...spread('looplab.client.latency', 'Latency of the load or the bystander'),
  ...spread('looplab.server.latency', 'Server-side latency over all routes'),
  ...spread('looplab.pool.wait', 'Wait for a thread of the libuv pool'),
  'looplab.client.throughput': gauge('{reply}/s', 'Good replies to the load or the bystander'),
  'looplab.server.throughput': gauge('{reply}/s', 'Replies that the server sent, errors included'),
  'looplab.client.errors': counter('{request}', 'Requests that failed or were left unfinished'),
  'looplab.server.errors': counter('{reply}', 'Replies with a status of 400 or more'),
  'looplab.blocked.time': counter('s', 'Time inside stalls, by culprit'),
  'looplab.gc.share': gauge('1', 'Share of the time spent in collector pauses'),
  'looplab.memory.rss': gauge('By', 'Resident memory'),
  'looplab.memory.heap': gauge('By', 'Heap in use'),
  'looplab.trial.figure': gauge('', "One figure of a whole trial, in the run record's unit"),
  'looplab.comparison': gauge('1', "A variant's figure over the baseline's"),
} satisfies Record<string, Instrument>;

export type InstrumentName = keyof typeof INSTRUMENTS;

/**
 * Histogram bounds in steps of √2, from 0.25 ms to 33 s. Each is also a bound of the timeline's bins, so every count
 * is exact. The bounds that the conventions advise would cut through bins, and begin above a healthy 5 ms.
 */
export const BOUNDS_MS: number[] = Array.from({ length: 35 }, (_, i) => 2 ** (i / 2 - 2));

export interface Distribution {
  count: number;
  sum: number;
  /** One for each bound, and one for all above. */
  counts: number[];
}

export type Attributes = Record<string, string>;

/** Times are wall-clock ms. A counter or a histogram holds its total since `since`. */
export interface Point {
  name: InstrumentName;
  attributes: Attributes;
  since: number;
  at: number;
  value: number | Distribution;
}
