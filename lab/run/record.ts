// The run record: the one definition of its shape. Times are in ms. Unmeasured is null, never 0.
import { z } from 'zod';
import { capacity, comparison, study, sweep } from './study-record.ts';

export const FORMAT_VERSION = 1;

const number = z.number();
const figure = z.number().nullable();
const text = z.string();

const percentiles = z.object({ p50: figure, p90: figure, p99: figure, max: figure });

/** A packed `Histogram`: `counts[i]` is the weight of bin `from + i`. */
const packed = z.object({ max: number, sum: number, from: z.int(), counts: z.array(number) });

const stream = z.object({
  ok: number,
  failed: number,
  unfinished: number,
  /** The share of requests that failed or got no reply. */
  failedShare: figure,
  okPerSecond: number,
  latencyMs: percentiles,
  /** Latency by percentile, as [fraction, ms], as far into the tail as the samples reach. */
  curve: z.array(z.tuple([number, number])),
  /** Failures by HTTP status, or "reset". */
  failures: z.record(text, number),
  /** Under an even rate: the share of requests that the generator sent over 5 ms late. */
  lateShare: figure,
});

const frame = z.object({ function: text, file: text, line: figure });

const culprit = frame.extend({
  /** What the time is charged for: a long callback, a microtask chain, pool jobs and so on. */
  cause: z.enum(['blocking', 'starvation', 'threadpool', 'gc', 'saturated']),
  /** Null for background work. */
  route: text.nullable(),
  /** Time inside stalls; for `threadpool`, this line's share of the time for which the pool was full. */
  blockedMs: number,
  /** The library, built-in or kind of pool job that the line called. */
  via: text.nullable(),
  source: text.nullable(),
  /** Innermost first. */
  stack: z.array(frame),
});

const cause = z.enum([...culprit.shape.cause.options, 'waiting', 'healthy', 'unknown']);

const diagnosis = z.object({
  cause,
  /** Worst first. `costMs` is the mean wait that the cause adds. */
  findings: z.array(z.object({ cause, summary: text, evidence: z.array(text), costMs: number })),
  culprits: z.array(culprit),
});

/** One bucket of time. A request counts where it ends; a stall counts at the age that it had reached. */
const slice = z.object({
  /** From the start of the measured window. */
  atMs: number,
  lengthMs: number,
  loadLatency: packed.nullable(),
  loadOk: figure,
  loadFailed: figure,
  loadUnfinished: figure,
  bystanderLatency: packed.nullable(),
  bystanderOk: figure,
  bystanderFailed: figure,
  bystanderUnfinished: figure,
  /** By route, such as "GET /books/:id". */
  serverLatency: z.record(text, packed),
  /** Replies with a status of 400 or more. */
  serverFailed: number,
  /** Weighted by time, in µs. */
  loopDelay: packed.nullable(),
  utilization: figure,
  poolWait: packed.nullable(),
  gcMs: figure,
  rssMb: figure,
  heapMb: figure,
  /** Stalled time by culprit, counted where it became known. */
  blockedMs: z.record(text, number),
});

export type Slice = z.infer<typeof slice>;
export type Columns = { [Key in keyof Slice]: Slice[Key][] };

const columns = z.object(
  Object.fromEntries(Object.entries(slice.shape).map(([key, cell]) => [key, z.array(cell)])),
) as unknown as z.ZodType<Columns>;

const loop = z.object({
  delayMs: percentiles,
  utilization: figure,
  /** The share of the measured time that lay inside stalls. */
  stalledShare: figure,
  /** A stall that began in the warm-up has a negative `atMs`. One that never ended is given at its age. */
  stalls: z.array(z.object({ atMs: number, durationMs: number, unfinished: z.boolean().optional() })),
  /** All stalls, also where `stalls` holds only the longest. */
  stallCount: number,
});

/** The stacks seen inside stalls, as a tree with the root first. */
const profile = z.array(frame.extend({ parent: z.int().nullable(), selfMs: number }));

const status = z.enum(['complete', 'failed', 'interrupted']);

const trial = z.object({
  variant: text,
  round: z.int(),
  /** The wall-clock time at which the measured window opened. */
  startedAt: z.iso.datetime(),
  durationMs: number,
  status,
  error: text.nullable(),
  /** A second profiler, such as "clinic doctor". Such trials stay out of comparisons. */
  instrumentedBy: text.nullable(),
  /** That profiler's report, relative to the record. */
  attachment: text.nullable(),
  warnings: z.array(z.object({ kind: text, message: text })),
  offered: z.object({ connections: figure, rate: figure }),
  runtime: z.object({ node: text, libuv: text }),
  load: stream.nullable(),
  bystander: stream.nullable(),
  /** Of the worst process, where several serve the port. */
  loop,
  pool: z.object({ size: figure, waitMs: percentiles }),
  server: z.object({ requests: number, failed: number, latencyMs: percentiles }),
  memory: z.object({ peakRssMb: figure, peakHeapMb: figure }),
  gc: z.object({ count: number, totalMs: number, maxMs: number }),
  processes: z.array(z.object({ pid: number, delayMs: percentiles, utilization: figure, stallCount: number })),
  diagnosis,
  timeline: z.object({ bucketMs: number, columns }),
  profile,
});

const settings = z.object({
  /** The command that made the run, such as "scenario". */
  mode: text,
  scenario: text,
  summary: text.nullable(),
  lesson: text.nullable(),
  /** The file to read, relative to the lab's root. */
  source: text.nullable(),
  durationMs: figure,
  warmupMs: number,
  timeoutMs: number,
  /** Requests are "METHOD /path", with no query string, header or body. */
  bystander: z.object({ request: text, rate: number }).nullable(),
  variants: z.array(z.object({ name: text, command: text, requests: z.array(text) })),
});

const expectation = z.object({
  metric: text,
  variant: text,
  versus: text,
  versusMetric: text.optional(),
  atLeast: number.optional(),
  atMost: number.optional(),
  minCores: number.optional(),
  maxCores: number.optional(),
  why: text,
  ratio: figure,
  outcome: z.enum(['held', 'missed', 'not applicable', 'not run']),
});

const budget = z.object({
  budget: text,
  variant: text,
  value: figure,
  met: z.boolean(),
  mostlyFailed: z.boolean().optional(),
});

export const recordSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  id: text,
  startedAt: z.iso.datetime(),
  /** "running" is on disk only while the lab works, or after it was killed. */
  status: z.enum([...status.options, 'running']),
  error: text.nullable(),
  environment: z.object({
    looplab: text,
    node: text,
    libuv: text,
    platform: text,
    cpu: text,
    cores: number,
    memoryMb: number,
  }),
  settings,
  expectations: z.array(expectation),
  budgets: z.array(budget),
  trials: z.array(trial),
  comparisons: z.array(comparison),
  /** Only in a study's record; `sweep` only under --sweep. */
  study: study.optional(),
  sweep: sweep.optional(),
  /** Only in a capacity search's record. */
  capacity: capacity.optional(),
});

export type RunRecord = z.infer<typeof recordSchema>;
export type Settings = z.infer<typeof settings>;
export type Trial = z.infer<typeof trial>;
export type Stream = z.infer<typeof stream>;
export type Loop = z.infer<typeof loop>;
export type Percentiles = z.infer<typeof percentiles>;
export type Packed = z.infer<typeof packed>;
export type Timeline = Trial['timeline'];
export type Warning = Trial['warnings'][number];
export type Diagnosis = z.infer<typeof diagnosis>;
export type Finding = Diagnosis['findings'][number];
export type Cause = z.infer<typeof cause>;
export type Culprit = z.infer<typeof culprit>;
export type Frame = z.infer<typeof frame>;
export type Profile = z.infer<typeof profile>;
export type ExpectationResult = z.infer<typeof expectation>;
export type BudgetResult = z.infer<typeof budget>;
export type { Capacity, Comparison, Study, Sweep } from './study-record.ts';
