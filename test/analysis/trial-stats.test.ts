import { expect, test } from 'vitest';
import { TrialStats } from '../../lab/analysis/trial-stats.ts';
import { EVENT } from '../../lab/probe/protocol.ts';

/** Adds a process whose pool one hash keeps full for 100 ms. */
function addHasher(stats, pid) {
  const process = stats.addProcess({ pid, poolSetting: null });
  process.add({ type: 'site', id: 0, resource: 'PBKDF2REQUEST', route: null, frames: [] });
  const beats = Array.from({ length: 200 }, (_, ms) => [EVENT.beat, ms, ms, 1]).flat();
  process.add({
    type: 'batch',
    at: 200,
    events: Float64Array.of(...beats, EVENT.job, 150, 10, 0),
    lostEvents: 0,
    canaries: [20, 30, 40, 50, 60].map((submittedAt) => ({ submittedAt, finishedAt: 150, periodMs: 20 })),
    waitingCanaries: [],
    holdups: [],
    rssBytes: 0,
  });
  return process;
}

test('pool time counts once for every process, whether it runs, has ended or has left the record', () => {
  const listener = { slice() {}, stall() {} };
  const stats = new TrialStats({ start: 0, end: 200 }, { load: null, bystander: null }, { lines: () => [] }, listener);
  for (let pid = 1; pid < 40; pid++) addHasher(stats, pid).finish();
  addHasher(stats, 40);
  for (const { diagnosis } of [stats.soFar(), stats.soFar(), stats.finish()])
    expect(diagnosis.culprits).toMatchObject([{ via: 'pbkdf2', blockedMs: 4000 }]);
});
