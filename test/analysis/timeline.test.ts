import { expect, test } from 'vitest';
import { Histogram } from '../../lab/analysis/histogram.ts';
import { sum } from '../../lab/analysis/span.ts';
import { TimelineBuilder } from '../../lab/analysis/timeline.ts';
import { packed, slices } from '../report/made-up.ts';

test('a long trial gets coarser buckets, and loses no count and no peak', () => {
  const builder = new TimelineBuilder();
  for (const slice of slices(3000, { 1234: { loadLatency: packed(3, 900) } })) builder.add(slice);
  const { bucketMs, columns } = builder.build();
  const latency = Histogram.of(columns.loadLatency);
  expect([bucketMs, columns.atMs.length, sum(columns.loadOk)]).toEqual([400, 750, 60_000]);
  expect([latency.count, latency.max]).toEqual([6000, 900]);
});
