import { expect, test } from 'vitest';
import { Histogram } from '../../lab/analysis/histogram.ts';
import { TimelineBuilder } from '../../lab/analysis/timeline.ts';
import { changeText } from '../../lab/report/comparison.ts';
import { resultsCsv } from '../../lab/report/csv.ts';
import { findingSentence } from '../../lab/report/finding.ts';
import { escaped, renderMarkdown } from '../../lab/report/markdown.ts';
import { gateFailures } from '../../lab/report/study.ts';
import { renderStudy } from '../../lab/report/terminal/study.ts';
import { judgedMetrics } from '../../lab/study/judge.ts';
import { conclude } from '../../lab/study/rounds.ts';
import { slim } from '../../lab/study/slim.ts';
import { madeUpSeries, wobble } from './made-up.ts';

function studyOf(throughputs, design = {}, noise = 0.01) {
  const series = Object.entries(throughputs).map(([name, okPerSecond], shift) =>
    madeUpSeries(name, (i) => ({ okPerSecond: okPerSecond * wobble(i + shift, noise) })),
  );
  const record = {
    status: 'complete',
    environment: { cores: 2, cpu: 'CPU', looplab: '1' },
    settings: { mode: 'study', scenario: 'shop', variants: series.map(({ variant }) => ({ name: variant })) },
    trials: series.flatMap(({ trials }) => trials.map((trial) => ({ ...trial, runtime: { node: '20' } }))),
    budgets: [],
    expectations: [],
  };
  conclude(record, {
    rounds: 16,
    seed: 1,
    metrics: judgedMetrics(true),
    metric: 'load.okPerSecond',
    failOn: [],
    ...design,
  });
  return record;
}

test.each([
  [{ old: 1000, new: 800 }, /^Against old, new is worse on throughput -20% \(-2\d% to -1\d%\)\.$/],
  [{ old: 1000, new: 1000 }, /^new is equivalent to old on throughput, load p99/],
  [{ old: 1000, b: 2000, c: 500, d: 3000 }, /^Against old, b and d are better; c is worse\.$/],
])('%j is told in one sentence', (throughputs, sentence) => {
  expect(findingSentence(studyOf(throughputs))).toMatch(sentence);
});

test('an inconclusive study says what would settle it, and passes only the gate on worse', () => {
  const noisy = (failOn) => studyOf({ old: 1000, new: 980 }, { failOn }, 0.1);
  expect(renderStudy(noisy([])).replace(/\s+/g, ' ')).toMatch(/would likely take about \d+ rounds for throughput/);
  expect(gateFailures(noisy(['worse']))).toEqual([]);
  expect(gateFailures(noisy(['worse', 'inconclusive']))).toMatchObject([{ metric: 'load.okPerSecond' }]);
});

test('a sweep of 20 values fits 80 columns', () => {
  const values = Array.from({ length: 20 }, (_, i) => String(i + 1));
  const throughputs = Object.fromEntries(values.map((value) => [`N=${value}`, Math.min(value, 12) * 2000]));
  const text = renderStudy(studyOf(throughputs, { knob: { name: 'N', values } }));
  expect(text).toContain('Use N=12');
  expect(Math.max(...text.split('\n').map((line) => line.length))).toBeLessThanOrEqual(80);
});

test('names stay text in a spreadsheet and in Markdown', () => {
  const record = studyOf({ '=1+1': 1000, 'a|b\n<img>': 800 });
  expect(resultsCsv(record)).toContain(`\n'=1+1,"a|b\n<img>",load.okPerSecond,`);
  expect(renderMarkdown(record)).toContain('#### a\\|b \\<img\\> against =1+1');
  expect(escaped('- [x](y) *a* _b_ POOL_SIZE @team #12')).toBe(
    '\\- \\[x\\](y) \\*a\\* \\_b\\_ POOL_SIZE @<!-- -->team \\#<!-- -->12',
  );
});

test('changes read as percentages, and large ones as factors', () => {
  expect([0.8, 1.031, 12.3, 0.002].map(changeText)).toEqual(['-20%', '+3.1%', '×12', '-99.8%']);
});

test('one trial of many keeps its totals in fewer buckets, and its longest stalls', () => {
  const builder = new TimelineBuilder();
  const latency = new Histogram();
  latency.add(5);
  for (let atMs = 0; atMs < 10_000; atMs += 100)
    builder.add({ atMs, lengthMs: 100, loadOk: 1, loadLatency: latency.pack(), serverLatency: {}, blockedMs: {} });
  const stalls = Array.from({ length: 100 }, (_, i) => ({ atMs: i * 100, durationMs: 20 + (i % 50) }));
  const trial = { timeline: builder.build(), loop: { stalls } };
  slim(trial, 1000);
  expect(trial.timeline.columns.loadOk).toEqual([50, 50]);
  expect(trial.loop.stalls.map(({ durationMs }) => durationMs)).toEqual([69, 69]);
});
