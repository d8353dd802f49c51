import { coarsen, slicesOf, TimelineBuilder } from '../analysis/timeline.ts';
import type { Trial } from '../run/record.ts';

/** The timeline buckets and the stalls that a study's trials share between them. Every figure stays whole. */
const BUCKETS = 1200;
const STALLS = 2000;

/** Keeps a record of many trials small, by merging a trial's buckets and listing only its longest stalls. */
export function slim(trial: Trial, trialCount: number): void {
  const slices = slicesOf(trial.timeline);
  const builder = new TimelineBuilder();
  builder.bucketMs = trial.timeline.bucketMs * Math.ceil(slices.length / Math.ceil(BUCKETS / trialCount) || 1);
  builder.slices = coarsen(slices, builder.bucketMs);
  trial.timeline = builder.build();
  trial.loop.stalls = trial.loop.stalls
    .toSorted((a, b) => b.durationMs - a.durationMs)
    .slice(0, Math.ceil(STALLS / trialCount))
    .sort((a, b) => a.atMs - b.atMs);
}
