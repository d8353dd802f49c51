// The HTML report: its size, the time to save it and to open it, and what an open live page costs a measurement.
import { execFile } from 'node:child_process';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import type { Page } from 'playwright-core';
import { median, metricOf } from '../lab/analysis/metrics.ts';
import { pairedRatio } from '../lab/analysis/statistics.ts';
import { now } from '../lab/clock.ts';
import { formatMs, formatNumber } from '../lab/format.ts';
import { inPackage } from '../lab/paths.ts';
import { REPORT_FILE, saveReport } from '../lab/report/html.ts';
import type { RunRecord } from '../lab/run/record.ts';
import { launchChromium } from '../test/integration/chromium.ts';
import { longRecord, sweepRecord } from '../test/report/made-up.ts';
import { service } from './rig.ts';

const OPENINGS = 3;
const LIVE_PAIRS = 6;
const TARGETS = { bytes: 1_000_000, usualSaveMs: 100, openMs: 2000 };

const out = await mkdtemp(join(tmpdir(), 'looplab-bench-'));
const browser = await launchChromium();

/** With a page, that follows the run. */
async function looplab(args: string[], page?: Page): Promise<RunRecord> {
  const [command, ...rest] = args;
  const options = ['--json', '--out', out, ...(page ? ['--live'] : [])];
  const run = promisify(execFile)(process.execPath, [inPackage('dist/looplab.js'), command, ...options, ...rest], {
    maxBuffer: 2 ** 26,
  });
  run.child.stderr?.on('data', (text) => {
    const [, address] = /Live page: (\S+)/.exec(text) ?? [];
    if (address) void page?.goto(address);
  });
  return JSON.parse((await run).stdout);
}

async function openMs(file: string): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
  await page.goto(pathToFileURL(file).href);
  const painted = await page.evaluate<number>(
    'new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))',
  );
  await page.close();
  return painted;
}

async function measurePage(name: string, record: RunRecord, saveTargetMs = Number.POSITIVE_INFINITY): Promise<void> {
  const began = now();
  await saveReport(out, record);
  const saveMs = now() - began;
  const { size } = await stat(join(out, REPORT_FILE));
  const openings: number[] = [];
  while (openings.length < OPENINGS) openings.push(await openMs(join(out, REPORT_FILE)));
  const met = size < TARGETS.bytes && saveMs < saveTargetMs && Math.max(...openings) < TARGETS.openMs;
  const opened = `${formatMs(median(openings))} (slowest ${formatMs(Math.max(...openings))})`;
  console.log(
    `${name}: ${formatNumber(size / 1000)} kB, saved in ${formatMs(saveMs)}, opened in ${opened}${met ? '' : ' MISSED'}`,
  );
  if (!met) process.exitCode = 1;
}

async function measurePages(): Promise<void> {
  // First, so that it meets the code cold, as a real run does.
  await measurePage('sync-crypto', await looplab(['scenario', 'sync-crypto']), TARGETS.usualSaveMs);
  await measurePage('10 minutes, 5,000 stalls, 1,000 routes', longRecord());
  await measurePage('a sweep of 20 values, 16 rounds', sweepRecord(20, 16));
}

async function measureLive(): Promise<void> {
  const load = ['--path', '/work', '--bystander', '/health', '--duration', '2.5', '--warmup', '1'];
  const args = ['diagnose', ...load, '--', process.execPath, service('hashing.cjs'), '10000'];
  const [plain, watched]: RunRecord[][] = [[], []];
  for (let i = 0; i < 2 * LIVE_PAIRS; i++) {
    // In the order ABBA, so that drift cancels.
    const page = i % 4 === 1 || i % 4 === 2 ? await browser.newPage() : undefined;
    (page ? watched : plain).push(await looplab(args, page));
    await page?.close();
  }
  for (const metric of ['load.okPerSecond', 'bystander.latencyMs.p99']) {
    const [before, after] = [plain, watched].map((runs) =>
      runs.map(({ trials }) => Number(metricOf(trials[0], metric))),
    );
    const { ratio, interval } = pairedRatio(before, after);
    console.log(
      `${metric} with a live page open: ×${ratio.toFixed(2)} (95%: ${interval?.map((end) => end.toFixed(2)).join(' to ')})`,
    );
  }
}

try {
  await (process.argv[2] === 'live' ? measureLive() : measurePages());
} finally {
  await browser.close();
  await rm(out, { recursive: true });
}
