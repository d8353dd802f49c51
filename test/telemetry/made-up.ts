import { COARSE, Histogram } from '../../lab/analysis/histogram.ts';

export const START = Date.parse('2026-03-01T12:00:00Z');
export const RECORD = { id: 'run-1', settings: { mode: 'scenario', scenario: 'shop' } };

export const trialAt = (offsetMs, variant = 'a') => ({
  variant,
  startedAt: new Date(START + offsetMs).toISOString(),
  instrumentedBy: null,
});

export function packed(...values) {
  const histogram = new Histogram(COARSE);
  for (const value of values) histogram.add(value);
  return histogram.pack();
}

/** The slice at `index` of a watch with no traffic, with `fields` laid over it. */
export function sliceAt(index, fields = {}) {
  const streams = ['load', 'bystander'].flatMap((stream) =>
    ['Latency', 'Ok', 'Failed', 'Unfinished'].map((figure) => [stream + figure, null]),
  );
  return {
    atMs: index * 100,
    lengthMs: 100,
    ...Object.fromEntries(streams),
    serverLatency: {},
    serverFailed: 0,
    loopDelay: packed(1),
    utilization: 0.5,
    poolWait: null,
    gcMs: 0,
    rssMb: 50,
    heapMb: null,
    blockedMs: {},
    ...fields,
  };
}
