import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { resultsCsv, trialsCsv } from '../../lab/report/csv.ts';
import { renderMarkdown } from '../../lab/report/markdown.ts';
import { recordSchema } from '../../lab/run/record.ts';
import { runCapacity } from '../../scripts/run-capacity.ts';
import { runStudy } from '../../scripts/run-study.ts';
import { eventually, folder, looplab, runFolders, savedRecord, start } from '../support.ts';
import { SERVICE } from './made-up.ts';

const QUICK = '--path /work --duration 0.2 --warmup 0.1'.split(' ');

test('a candidate that only fails fails the gate, and no secret reaches a report', async () => {
  const cwd = folder({ 's.cjs': SERVICE });
  const sides = ['--before', 'WAIT_MS=10 node s.cjs --token=hunter2', '--after', 'FAIL=hunter2 node s.cjs'];
  const { code, stdout, stderr } = await looplab(['study', ...QUICK, ...sides, '--rounds', '2', '--fail-on', 'worse'], {
    cwd,
  });
  expect(stderr).toMatch(/^2 rounds of 2 variants will take about \d+ s/m);
  expect(stdout).toContain('Gate failed: after is worse than before on load failure share');
  expect(code).toBe(3);

  const record = recordSchema.parse(savedRecord(cwd));
  expect(new Set(record.trials.map(({ processes }) => processes[0].pid)).size).toBe(4);
  const markdown = (await looplab(['report', runFolders(cwd)[0], '--format', 'markdown'])).stdout;
  expect(markdown).toMatch(/^\| throughput \| [\d,]+\/s \| 0\/s \|/m);
  expect(trialsCsv(record).trimEnd().split('\n')).toHaveLength(5);
  const saved = readFileSync(join(runFolders(cwd)[0], 'record.json'), 'utf8');
  expect([stdout, stderr, saved, markdown, resultsCsv(record)].join()).not.toContain('hunter2');
});

test('an interrupted sweep keeps its finished rounds, in which each value reached the service', async () => {
  const cwd = folder({ 's.cjs': SERVICE });
  const options = [...QUICK, '--sweep', 'WAIT_MS=90,5', '--rate', '100'];
  const { child, output, done } = start(['study', ...options, '--', 'node', 's.cjs'], { cwd });
  await eventually(() => output.stderr.includes('[3/'));
  child.kill('SIGINT');
  const { code, stdout } = await done;
  const record = savedRecord(cwd);
  expect(record).toMatchObject({ status: 'interrupted', study: { finishedRounds: 1 } });
  expect(record.trials.map(({ offered }) => offered.rate)).toEqual([100, 100]);
  const [quick, slow] = record.sweep.points.map(({ figures }) => figures['load.latencyMs.p99'].mean);
  expect(slow).toBeGreaterThan(Math.max(quick, 85));
  expect(renderMarkdown(record)).toContain('| WAIT_MS | throughput |');
  expect(stdout).toMatch(/Only 1 of \d+ rounds finished/);
  expect(code).toBe(130);
});

const SIDES = { path: '/', before: 'no-such', after: 'no-such' };

test.each([
  [[], {}, 'Give a scenario, or the command'],
  [[], { path: '/', before: 'x' }, '--before and --after go together'],
  [[], { ...SIDES, git: 'main' }, 'one thing at a time'],
  [[], { ...SIDES, metric: 'load.p99' }, 'There is no metric "load.p99"'],
  [[], { ...SIDES, budget: ['bystander.latencyMs.p99<5'] }, 'needs a bystander'],
  [['sync-crypto'], { variant: 'sync' }, 'A study needs two sides'],
  [['sync-crypto'], { variant: 'sync', git: 'main' }, 'the demo server is not in your repository'],
  [['sync-crypto'], { sweep: 'N=1' }, 'two or more values'],
  [['sync-crypto'], { sweep: 'N=1,2,1' }, 'the value 1 twice'],
  [['sync-crypto'], { sweep: 'UV_THREADPOOL_SIZE=0,4' }, 'from 1 to 1024'],
  [['tight-loop'], { rounds: 1000 }, 'over 2000 trials'],
])('study %j %j is refused', async (words, options, why) => {
  vi.spyOn(process, 'argv', 'get').mockReturnValue([]);
  onTestFinished(() => void vi.restoreAllMocks());
  await expect(runStudy(words, options)).rejects.toThrow(why);
});

test('an objective that more load would help to meet is refused', async () => {
  await expect(runCapacity([], { ...SIDES, slo: ['load.okPerSecond>5'] })).rejects.toThrow('an upper limit');
});

test('a command that sets the swept variable itself is refused', async () => {
  const { code, stderr } = await looplab(['study', '--path', '/', '--sweep', 'N=1,2', '--', 'N=3', 'node', 's.cjs']);
  expect(stderr).toContain('The command sets N itself');
  expect(code).toBe(2);
});
