import { COARSE, Histogram } from '../../lab/analysis/histogram.ts';
import { TimelineBuilder } from '../../lab/analysis/timeline.ts';
import { recordSchema } from '../../lab/run/record.ts';
import { judgedMetrics } from '../../lab/study/judge.ts';
import { conclude } from '../../lab/study/rounds.ts';

export function packed(...values) {
  const histogram = new Histogram(COARSE);
  for (const value of values) histogram.add(value);
  return histogram.pack();
}

/** The bucket at `index` of a healthy service. */
export function slice(index, changes = {}) {
  const wobble = 1 + ((index * 7919) % 100) / 137;
  return {
    atMs: index * 100,
    lengthMs: 100,
    loadLatency: packed(3, 5 * wobble),
    loadOk: 20,
    loadFailed: 0,
    loadUnfinished: 0,
    bystanderLatency: packed(1, 2 * wobble),
    bystanderOk: 10,
    bystanderFailed: 0,
    bystanderUnfinished: 0,
    serverLatency: { 'GET /work': packed(3 * wobble) },
    serverFailed: 0,
    loopDelay: packed(wobble),
    utilization: 0.25 * wobble,
    poolWait: packed(0.2 * wobble),
    gcMs: wobble,
    rssMb: 80 + wobble,
    heapMb: 10 + wobble,
    blockedMs: {},
    ...changes,
  };
}

export const slices = (count, changes = {}) => Array.from({ length: count }, (_, i) => slice(i, changes[i]));

export function trial(variant, { buckets = slices(20), stalls = [], p99 = 10, ...changes } = {}) {
  const timeline = new TimelineBuilder();
  for (const each of buckets) timeline.add(each);
  const times = { p50: 2, p90: 4, p99, max: p99 };
  const curve = Array.from({ length: 21 }, (_, i) => [1 - 10 ** (-i / 10), 1 + (p99 * i) / 20]);
  const stream = {
    ok: 200,
    failed: 0,
    unfinished: 0,
    failedShare: 0,
    okPerSecond: 100,
    latencyMs: times,
    curve,
    failures: {},
    lateShare: null,
  };
  return {
    variant,
    round: 1,
    startedAt: '2030-01-01T00:00:00.000Z',
    durationMs: buckets.length * 100,
    status: 'complete',
    error: null,
    instrumentedBy: null,
    attachment: null,
    warnings: [],
    offered: { connections: 8, rate: null },
    runtime: { node: '20.20.0', libuv: '1.46.0' },
    load: stream,
    bystander: stream,
    loop: { delayMs: times, utilization: 0.3, stalledShare: 0, stalls, stallCount: stalls.length },
    pool: { size: 4, waitMs: times },
    server: { requests: 200, failed: 0, latencyMs: times },
    memory: { peakRssMb: 80, peakHeapMb: 10 },
    gc: { count: 0, totalMs: 0, maxMs: 0 },
    processes: [],
    diagnosis: {
      cause: 'healthy',
      findings: [{ cause: 'healthy', summary: 'all is well', evidence: [], costMs: 0 }],
      culprits: [],
    },
    timeline: timeline.build(),
    profile: [],
    ...changes,
  };
}

/** A diagnosis and a profile that blame one function. */
export function blaming(name) {
  const frame = { function: name, file: `${name}.js`, line: 7 };
  const culprit = {
    ...frame,
    cause: 'blocking',
    route: `GET /${name}`,
    blockedMs: 300,
    via: name,
    source: `${name}();`,
    stack: [frame, frame],
  };
  return {
    diagnosis: {
      cause: 'blocking',
      findings: [{ cause: 'blocking', summary: name, evidence: [name], costMs: 1 }],
      culprits: [culprit],
    },
    profile: [
      { function: '(stalls)', file: '', line: null, parent: null, selfMs: 0 },
      { ...frame, parent: 0, selfMs: 100 },
      { function: 'parse', file: 'node_modules/yaml/index.js', line: 1, parent: 1, selfMs: 200 },
    ],
  };
}

export function record(trials, changes = {}) {
  const names = [...new Set(trials.map(({ variant }) => variant))];
  return recordSchema.parse({
    formatVersion: 1,
    id: 'made-up',
    startedAt: '2030-01-01T00:00:00.000Z',
    status: 'complete',
    error: null,
    environment: { looplab: '0', node: '20', libuv: '1', platform: 'linux', cpu: 'CPU', cores: 2, memoryMb: 1024 },
    settings: {
      mode: 'scenario',
      scenario: names[0] ?? 'empty',
      summary: null,
      lesson: null,
      source: null,
      durationMs: trials[0]?.durationMs ?? null,
      warmupMs: 0,
      timeoutMs: 10_000,
      bystander: { request: 'GET /health', rate: 100 },
      variants: names.map((name) => ({ name, command: name, requests: ['GET /work'] })),
    },
    expectations: [],
    budgets: [],
    trials,
    comparisons: [],
    ...changes,
  });
}

/** A judged sweep of N = 1 to `values`, in which the bystander's p99 falls with N. */
export function sweepRecord(values, rounds) {
  const knob = { name: 'N', values: Array.from({ length: values }, (_, i) => String(i + 1)) };
  const models = knob.values.map((value) => trial(`N=${value}`, { p99: 400 / value }));
  const made = record(models);
  made.trials = Array.from({ length: rounds }, (_, i) => models.map((model) => ({ ...model, round: i + 1 }))).flat();
  conclude(made, {
    rounds,
    seed: 1,
    metrics: judgedMetrics(true),
    metric: 'bystander.latencyMs.p99',
    knob,
    failOn: [],
  });
  return made;
}

/** Ten minutes with 5,000 stalls and 1,000 routes, and as many stack frames as a record keeps. */
export function longRecord() {
  const models = slices(100);
  const buckets = Array.from({ length: 6000 }, (_, i) => ({
    ...models[i % 100],
    atMs: i * 100,
    serverLatency: { [`GET /${i % 1000}`]: models[0].loadLatency },
  }));
  const stalls = Array.from({ length: 5000 }, (_, i) => ({ atMs: i * 120, durationMs: 20 + (i % 70) }));
  const profile = Array.from({ length: 5000 }, (_, i) => ({
    function: `step${i}`,
    file: `src/module-${i % 50}.js`,
    line: i,
    parent: i === 0 ? null : (i - 1) >> 2,
    selfMs: 5,
  }));
  return record([trial('long', { buckets, stalls, profile })]);
}

/** Text that would run or break out, wherever it was taken for markup. */
export const HOSTILE = `</script><img src=x onerror="window.ran=1"><!--'$&`;
