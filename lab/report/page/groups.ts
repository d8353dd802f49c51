import { coarsen, slicesOf } from '../../analysis/timeline.ts';
import { plural } from '../../format.ts';
import type { RunRecord, Trial } from '../../run/record.ts';
import { perSecond } from '../capacity.ts';
import { trialName } from '../terminal/figures.ts';
import type { Group, Lane, Plot, Point } from './data.ts';
import { compact, laneOf, longest } from './lane.ts';
import { latencyAgainstDelay } from './scatter.ts';

/** For all the trials of a group: two to a pixel on a wide screen. */
const MAX_BUCKETS = 3200;
export const MAX_STALLS = 5000;
/** Later groups are left out, which keeps the page of any study under 1 MB. */
const MAX_GROUPS_BYTES = 450_000;

export type Batch = [label: string, trials: Trial[]];

export function variantIndex({ settings }: RunRecord, variant: string): number {
  return settings.variants.findIndex(({ name }) => name === variant);
}

/** A capacity search begins with one trial under a fixed number of connections. */
function loadText({ offered: { rate, connections } }: Trial): string {
  return rate === null ? plural(Number(connections), 'connection') : perSecond(rate);
}

/** Trials by round. A capacity search's are by variant and rising rate, with one trial for each rate. */
export function batchesOf(record: RunRecord): Batch[] {
  const { capacity } = record;
  const batches = new Map<string, Trial[]>();
  const place = ({ offered, variant }: Trial): number =>
    capacity ? Number(offered.rate) : variantIndex(record, variant);
  for (const trial of record.trials) {
    const label = capacity ? `${trial.variant}, first trial at each rate` : `Round ${trial.round}`;
    const batch = batches.get(label) ?? [];
    if (!capacity || batch.every((each) => place(each) !== place(trial))) batches.set(label, [...batch, trial]);
  }
  return [...batches].map(([label, trials]) => [label, trials.toSorted((a, b) => place(a) - place(b))]);
}

function trialLane(name: string, { timeline, durationMs, loop }: Trial, sharedBy: number): Lane {
  const bucketMs = timeline.bucketMs * Math.ceil((timeline.columns.atMs.length * sharedBy) / MAX_BUCKETS || 1);
  const slices = coarsen(slicesOf(timeline), bucketMs);
  return laneOf({ name, durationMs, bucketMs, slices, stalls: longest(loop.stalls, MAX_STALLS / sharedBy) });
}

export function groupOf(record: RunRecord, [label, trials]: Batch): Group {
  const entries = trials.map((trial, i) => {
    const name = record.capacity ? loadText(trial) : trialName(trial);
    const style = record.capacity ? i : Math.max(variantIndex(record, trial.variant), 0);
    return { trial, name, style, lane: trialLane(name, trial, trials.length) };
  });
  // A second profiler slows its trial, so that one is drawn over time, but never laid over the others.
  const overlaid = entries.filter(({ trial }) => trial.instrumentedBy === null);
  const seriesOf = (points: (entry: (typeof entries)[number]) => Point[]): Plot['series'] =>
    overlaid.map((entry) => ({ name: entry.name, style: entry.style, points: points(entry) }));

  const role = record.settings.bystander ? 'bystander' : 'load';
  const titles = { bystander: 'Bystander latency', load: 'Load latency' };
  const scatter: Plot = {
    title: `${titles[role]} against loop delay`,
    kind: 'scatter',
    x: { label: 'worst loop delay during the wait', unit: 'ms', log: true },
    y: { label: `${role} latency`, unit: 'ms', log: true },
    series: seriesOf(({ lane }) => latencyAgainstDelay(lane, role)),
  };
  const curves = (['bystander', 'load'] as const).map(
    (stream): Plot => ({
      title: `${titles[stream]} by percentile`,
      kind: 'curves',
      x: { label: 'percentile', unit: 'nines' },
      y: { label: `${stream} latency`, unit: 'ms', log: true },
      series: seriesOf(({ trial }) =>
        (trial[stream]?.curve ?? []).map(([fraction, ms]) => [compact(-Math.log10(1 - fraction)), compact(ms)]),
      ),
    }),
  );
  const plots = [scatter, ...curves].filter(({ series }) => series.some(({ points }) => points.length > 0));
  return { label, lanes: entries.map(({ lane }) => lane), plots };
}

/** As many of the batches as fit in a page, and always the first. */
export function groupsOf(record: RunRecord, batches: Batch[]): Group[] {
  const groups: Group[] = [];
  let bytes = 0;
  for (const batch of batches) {
    const group = groupOf(record, batch);
    bytes += JSON.stringify(group).length;
    if (bytes > MAX_GROUPS_BYTES && groups.length > 0) break;
    groups.push(group);
  }
  return groups;
}
