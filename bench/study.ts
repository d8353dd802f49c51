// Real studies with default settings: how often identical code gets a verdict, and how often a 20% loss is found.
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { now } from '../lab/clock.ts';
import { inPackage } from '../lab/paths.ts';
import { changePhrase } from '../lab/report/comparison.ts';
import type { RunRecord } from '../lab/run/record.ts';
import { service } from './rig.ts';

const ITERATIONS = 10_000;
/** A quarter more work in each request leaves four fifths of the throughput. */
const HEAVIER = ITERATIONS * 1.25;
const TARGETS = { falseShare: 3 / 20, foundShare: 9 / 10, seconds: 90 };

async function study(iterations: number): Promise<{ record: RunRecord; seconds: number }> {
  const out = await mkdtemp(join(tmpdir(), 'looplab-bench-'));
  const command = (count: number): string => `"${process.execPath}" "${service('hashing.cjs')}" ${count}`;
  const sides = ['--before', command(ITERATIONS), '--after', command(iterations)];
  const args = ['study', '--path', '/work', '--bystander', '/health', ...sides, '--json', '--out', out];
  const began = now();
  const { stdout } = await promisify(execFile)(process.execPath, [inPackage('dist/looplab.js'), ...args], {
    maxBuffer: 2 ** 26,
  }).finally(() => rm(out, { recursive: true }));
  return { record: JSON.parse(stdout), seconds: (now() - began) / 1000 };
}

/** Prints each study as it ends, and gives the number that `counts` and the longest time. */
async function batch(
  name: string,
  size: number,
  iterations: number,
  counts: (record: RunRecord) => boolean,
): Promise<{ hits: number; seconds: number }> {
  const total = { hits: 0, seconds: 0 };
  for (let i = 0; i < size; i++) {
    const { record, seconds } = await study(iterations);
    const verdicts = record.comparisons.map((each) => `${changePhrase(each)} ${each.verdict ?? each.caveat}`);
    console.log(`${name}: ${record.study?.rounds} rounds in ${seconds.toFixed(1)} s; ${verdicts.join('; ')}`);
    total.hits += Number(counts(record));
    total.seconds = Math.max(total.seconds, seconds);
  }
  return total;
}

/** Takes about 40 minutes. Resolves to whether every target was met. */
export async function run({ identical = 20, slower = 10 } = {}): Promise<boolean> {
  const same = await batch('identical', identical, ITERATIONS, ({ comparisons }) =>
    comparisons.some(({ verdict }) => verdict === 'better' || verdict === 'worse'),
  );
  const loss = await batch('20% slower', slower, HEAVIER, ({ comparisons }) =>
    comparisons.some(({ metric, verdict }) => metric === 'load.okPerSecond' && verdict === 'worse'),
  );
  const seconds = Math.max(same.seconds, loss.seconds);
  console.log(`Identical code got a verdict in ${same.hits} of ${identical} studies (target: at most 3 of 20).`);
  console.log(`The 20% loss was found in ${loss.hits} of ${slower} studies (target: at least 9 of 10).`);
  console.log(`The longest study took ${seconds.toFixed(1)} s (target: at most ${TARGETS.seconds} s).`);
  return (
    same.hits <= identical * TARGETS.falseShare &&
    loss.hits >= slower * TARGETS.foundShare &&
    seconds <= TARGETS.seconds
  );
}
