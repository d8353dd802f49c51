// The detectors that look at the replies rather than at the process.
import { formatMs, formatShare, plural } from '../../format.ts';
import type { Finding, Percentiles } from '../../run/record.ts';
import { describeFailures } from '../warnings.ts';
import type { Detector, Evidence } from './evidence.ts';

/** Slower than a reply from memory or from a nearby database. */
const SLOW_P90_MS = 50;
const SLOW_P99_MS = 200;
/** Above this, requests may be slow from taking turns on the loop, which is not waiting. */
const FREE_UTILIZATION = 0.7;
/** A request may cross the loop and the pool this many times, and meet their delay at each. */
const CROSSINGS = 10;

/** One stall reaches the p99 of no more requests than this. */
const REQUESTS_PER_STALL = 1000;

const latencyOf = ({ load, server }: Evidence): Percentiles => (load ?? server).latencyMs;
const isSlow = ({ p90, p99 }: Percentiles): boolean => (p90 ?? 0) >= SLOW_P90_MS || (p99 ?? 0) >= SLOW_P99_MS;

/** Whether the loop's or the pool's delay could account for the slowest replies. */
function delayed(evidence: Evidence): boolean {
  const { loop, pool, load, server } = evidence;
  const { p99, max } = latencyOf(evidence);
  const halfMs = ((load?.unfinished ? max : p99) ?? 0) / 2;
  const tail = server.requests <= REQUESTS_PER_STALL * Math.max(loop.stallCount, 1) ? 'max' : 'p99';
  return (loop.delayMs[tail] ?? 0) + (pool.waitMs[tail] ?? 0) > halfMs;
}

function freeLoop({ loop, pool }: Evidence): string {
  return `loop delay p99 ${formatMs(loop.delayMs.p99)}, utilization ${formatShare(loop.utilization)}, pool wait p99 ${formatMs(pool.waitMs.p99)}`;
}

/** The figures of an error path say nothing of the route that was meant. */
export const mostlyErrors: Detector = ({ load }) => {
  if (!load || load.failed <= load.ok + load.unfinished) return null;
  const share = formatShare(load.failed / (load.ok + load.failed + load.unfinished));
  const summary = `${share} of the replies were errors (${describeFailures(load)})`;
  return { cause: 'unknown', summary, evidence: ['check the path, method, headers and body'], costMs: 0 };
};

export const waiting: Detector = (evidence) => {
  const { loop, pool, load, server } = evidence;
  const latency = latencyOf(evidence);
  const p99 = latency.p99 ?? 0;
  const explainedMs = CROSSINGS * ((loop.delayMs.p99 ?? 0) + (pool.waitMs.p99 ?? 0));
  const ownDelayMs = Math.min(explainedMs, p99 / 2);
  if (!(isSlow(latency) || load?.unfinished) || (loop.utilization ?? 1) > FREE_UTILIZATION) return null;
  if (delayed(evidence) && (latency.p50 ?? 0) < SLOW_P90_MS + explainedMs) return null;
  // A queue that never empties meets a request at every crossing.
  if (!load?.unfinished && CROSSINGS * (pool.waitMs.p50 ?? 0) > (latency.p90 ?? 0)) return null;
  // The server's own clock must agree, or the time went to the client's side.
  if (!load?.unfinished && (server.latencyMs.max ?? 0) < (latency.p50 ?? 0) / 2) return null;
  const summary = load?.unfinished
    ? `${plural(load.unfinished, 'request')} never got a reply, though the loop and the pool were free`
    : `replies took ${formatMs(p99)} at p99, far more than the loop and the pool explain`;
  return {
    cause: 'waiting',
    summary,
    evidence: [freeLoop(evidence)],
    costMs: Math.max((latency.p50 ?? 0) - ownDelayMs, 0),
  };
};

/** The last word, when no detector found a cause. */
export const healthyOrUnknown = (evidence: Evidence): Finding => {
  const { load, server, loop, excusedStalls } = evidence;
  const latency = latencyOf(evidence);
  const lines = [freeLoop(evidence)];
  if (excusedStalls > 0) lines.push(`${plural(excusedStalls, 'stall')} came from the machine holding the process up`);
  const answer = (cause: 'healthy' | 'unknown', summary: string): Finding => ({
    cause,
    summary,
    evidence: lines,
    costMs: 0,
  });
  if (loop.utilization === null) return answer('unknown', 'the probe reported nothing');
  if (latency.p99 === null) return answer('unknown', 'the loop and the pool were free, but no request was answered');
  if (!load && server.failed > server.requests / 2)
    return answer('unknown', `${formatShare(server.failed / server.requests)} of the replies were errors`);
  if (load?.unfinished) return answer('unknown', `${plural(load.unfinished, 'request')} never got a reply`);
  if (!isSlow(latency) || (excusedStalls > 0 && delayed(evidence)))
    return answer('healthy', `the loop and the pool kept up (replies took ${formatMs(latency.p99)} at p99)`);
  if (loop.utilization > FREE_UTILIZATION) {
    return answer(
      'healthy',
      `the loop is busy but takes turns: replies took ${formatMs(latency.p99)} at p99, and held up no one else`,
    );
  }
  const why =
    loop.stallCount > 0 && delayed(evidence)
      ? `the loop stalled for up to ${formatMs(loop.delayMs.max)}, but too seldom to judge`
      : "neither the loop, the pool nor the server's own timing explains it";
  return answer('unknown', `replies took ${formatMs(latency.p99)} at p99, and ${why}`);
};
