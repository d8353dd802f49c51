import { formatMs, formatShare } from '../../format.ts';
import { Tally } from '../tally.ts';
import type { Detector } from './evidence.ts';

/** A free pool answers in microseconds, and a thread that waits for a busy core in a few ms. */
const FULL_P50_MS = 6;
const FULL_P90_MS = 15;
const FULL_P99_MS = 50;

export const threadpool: Detector = ({ pool, loop, culprits, meanPoolWaitMs }) => {
  const { p50, p90, p99 } = pool.waitMs;
  if ((p50 ?? 0) < FULL_P50_MS && (p90 ?? 0) < FULL_P90_MS && (p99 ?? 0) < FULL_P99_MS) return null;
  const kinds = new Tally<string>();
  for (const culprit of culprits) {
    if (culprit.cause === 'threadpool') kinds.add(culprit.via?.split(' (')[0] ?? '', culprit.blockedMs);
  }
  const { winner } = kinds;
  const threads =
    pool.size === null
      ? 'the thread pool was'
      : pool.size === 1
        ? "the pool's one thread was"
        : `all ${pool.size} pool threads were`;
  return {
    cause: 'threadpool',
    summary: `${threads} busy${winner ? ` with ${winner} jobs` : ''}: a new job waited ${formatMs(p99)} at p99`,
    evidence: [
      `pool wait p50 ${formatMs(p50)}, while loop delay p99 was ${formatMs(loop.delayMs.p99)}`,
      winner
        ? `${winner} jobs took ${formatShare(kinds.of(winner) / kinds.total)} of the pool's traced time`
        : 'no job was traced on the main thread: they may come from a worker, or have begun before the trial',
    ],
    costMs: meanPoolWaitMs,
  };
};
