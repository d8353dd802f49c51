import { expect, test } from 'vitest';
import { Lineup } from '../../lab/analysis/culprits/lineup.ts';
import { PoolJobs } from '../../lab/analysis/culprits/pool-jobs.ts';
import { poolSize } from '../../lab/analysis/pool.ts';

test('the size is what libuv makes of the setting', () => {
  expect([null, '8', '0', '', 'many', '-1', '5000'].map(poolSize)).toEqual([4, 8, 1, 1, 1, 1024, 1024]);
});

/** The culprits, where hashes of 50 ms run one after another beside the jobs of `resource`. */
function blamed(resource, submittedAt) {
  const code = { lines: () => [] };
  const [jobs, lineup] = [new PoolJobs(), new Lineup(code)];
  for (const [id, name] of ['PBKDF2REQUEST', resource].entries())
    jobs.addSite({ id, resource: name, route: null, frames: [] });
  for (let end = 1000; end < 3000; end += 50) {
    jobs.addJob(end - 200, end, 0);
    jobs.addJob(submittedAt(end), end + 0.1, 1);
  }
  jobs.blame({ code, lineup }, 1500);
  return lineup.culprits();
}

test('trivial jobs that wait in the same queue are not blamed', () => {
  expect(blamed('FSREQCALLBACK', (end) => end - 199)[0].via).toBe('pbkdf2');
});

test('neither are lookups, which wait in a queue of their own and are overtaken there', () => {
  expect(blamed('GETADDRINFOREQWRAP', (end) => end - 900)[0].via).toBe('pbkdf2');
});

test('the culprits share the time for which the pool was full, however many threads it has', () => {
  const [first, second] = blamed('FSREQCALLBACK', (end) => end - 10);
  expect(first.blockedMs + second.blockedMs).toBeCloseTo(1500, -1);
});
