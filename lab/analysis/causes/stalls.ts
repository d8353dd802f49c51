// The detectors for what stalls the loop.
import { formatMs, formatShare, plural } from '../../format.ts';
import { STALL_MS } from '../../probe/protocol.ts';
import type { Cause, Finding } from '../../run/record.ts';
import { sum } from '../span.ts';
import type { Detector, Evidence, StallShare } from './evidence.ts';

/** One stall this long is felt by itself. Shorter ones must recur, and take the 1% of the time that reaches the p99. */
const FELT_MS = 100;
const RECURRING = 3;
const P99_SHARE = 0.01;
/** Beside a worse cause, a smaller part of the stalled time than this is mostly sampling error. */
const MINOR_PART = 0.1;
/** Light requests run in the same turn as a blocking one, so they need a larger part. */
const MINOR_PART_OF_SHORT_WORK = 0.3;

function matters({ stalls, durationMs, loop }: Evidence, share: StallShare, minorPart: number = MINOR_PART): boolean {
  const allMs = sum(Object.values(stalls).map(({ ms }) => ms));
  // Two are enough where they lift the p99 of the delay itself to a stall's length.
  const enough = (loop.delayMs.p99 ?? 0) >= STALL_MS ? RECURRING - 1 : RECURRING;
  const recurring = share.count >= enough && share.ms >= durationMs * P99_SHARE && (loop.delayMs.max ?? 0) >= STALL_MS;
  return (share.longestMs >= FELT_MS || recurring) && share.ms >= allMs * minorPart;
}

function finding(
  cause: Cause,
  summary: string,
  share: StallShare,
  { loop, bystander, durationMs }: Evidence,
  ...more: string[]
): Finding {
  const felt = bystander ? `, bystander p99 ${formatMs(bystander.latencyMs.p99)}` : '';
  const delay = `loop delay p99 ${formatMs(loop.delayMs.p99)}, utilization ${formatShare(loop.utilization)}${felt}`;
  return { cause, summary, evidence: [delay, ...more], costMs: share.waitSum / durationMs };
}

function extent({ loop }: Evidence, { longestMs }: StallShare): string {
  // The loop's figures are those of the process with the worst delay, which need not be one that stalled.
  if (loop.stalls.length === 0) return `stalled for up to ${formatMs(longestMs)} in one of the processes`;
  const longest = loop.stalls.reduce((a, b) => (a.durationMs >= b.durationMs ? a : b));
  if (longest.unfinished) return `stuck for ${formatMs(longest.durationMs)}, and still was when the trial ended`;
  const stalls = `${plural(loop.stallCount, 'stall')}, longest ${formatMs(longest.durationMs)}`;
  return `stalled ${formatShare(loop.stalledShare)} of the time (${stalls})`;
}

export const blocking: Detector = (evidence) => {
  const { blocking: seen, unknown } = evidence.stalls;
  // With stacks on, a stall that yields none is a native call that has not returned.
  const share = evidence.profiled && unknown.ms > seen.ms && evidence.loop.stalls.at(-1)?.unfinished ? unknown : seen;
  if (!matters(evidence, share)) return null;
  const inside =
    share === seen
      ? `${formatMs(seen.ms)} went to single long callbacks`
      : 'it is inside a native call, which gives no stack';
  const { totalMs } = evidence.gc;
  const allocation = totalMs > share.ms / 4 ? [`heavy allocation: the collector ran for ${formatMs(totalMs)}`] : [];
  return finding('blocking', `the loop was ${extent(evidence, share)}`, share, evidence, inside, ...allocation);
};

export const starvation: Detector = (evidence) => {
  const share = evidence.stalls.starvation;
  if (!matters(evidence, share)) return null;
  const chains = `${formatMs(share.ms)} went to chains of nextTick or promise callbacks, with no I/O between them`;
  return finding('starvation', `microtasks kept the loop ${extent(evidence, share)}`, share, evidence, chains);
};

export const collector: Detector = (evidence) => {
  const { stalls, gc, memory } = evidence;
  if (!matters(evidence, stalls.gc)) return null;
  const summary = `the garbage collector stalled the loop ${plural(stalls.gc.count, 'time')} (longest pause ${formatMs(gc.maxMs)})`;
  const total = `${plural(gc.count, 'collection')} took ${formatMs(gc.totalMs)}; the heap reached ${Math.round(memory.peakHeapMb ?? 0)} MB`;
  return finding('gc', summary, stalls.gc, evidence, total);
};

export const saturated: Detector = (evidence) => {
  const { stalls, loop } = evidence;
  if (!matters(evidence, stalls.saturated, MINOR_PART_OF_SHORT_WORK) || (loop.delayMs.p99 ?? 0) <= STALL_MS)
    return null;
  const summary = `many short callbacks add up to a loop delay p99 of ${formatMs(loop.delayMs.p99)}`;
  return finding(
    'saturated',
    summary,
    stalls.saturated,
    evidence,
    `${formatMs(stalls.saturated.ms)} of stalls held no long callback`,
  );
};

/** Only when no other detector has spoken. */
export const unexplainedStalls: Detector = (evidence) => {
  const share = evidence.stalls.unknown;
  if (!matters(evidence, share)) return null;
  const why = evidence.profiled ? 'no stack was caught inside them' : 'this trial took no stacks';
  return finding('unknown', `the loop was ${extent(evidence, share)}, but ${why}`, share, evidence);
};
