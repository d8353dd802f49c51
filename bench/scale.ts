// Each job at its usual size and at ten times that: time and memory must grow no faster than the job.
import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { sum } from '../lab/analysis/span.ts';
import { REPORT_FILE } from '../lab/report/html.ts';
import type { Lab } from '../lab/run/lab.ts';
import { state } from './figures.ts';
import { launchChromium } from './programs.ts';
import { recorded, service } from './rig.ts';

const SERVICE = ['--', ...service('stalling.cjs')];
const BYSTANDER = ['--bystander', '/health'];

/** A command's arguments at a size of 1 or 10. */
type Job = (size: number, dir: string) => string[] | Promise<string[]>;

const JOBS: Record<string, Job> = {
  '100 and 1,000 connections': (size) => ['diagnose', '--path', '/', ...BYSTANDER, '--connections', `${100 * size}`],
  'a sweep of 2 and 20 values': (size) => {
    const values = Array.from({ length: 2 * size }, (_, i) => i + 1);
    return ['study', '--path', '/', ...BYSTANDER, '--rate', '200', '--rounds', '4', '--sweep', `KNOB=${values}`];
  },
  '1 and 10 minutes, with 500 and 5,000 stalls and 100 and 1,000 URLs': async (size, dir) => {
    // Letters, because the lab would take a segment with digits for one route's parameter.
    const word = (i: number): string => `${i}`.replace(/\d/g, (digit) => 'abcdefghij'[Number(digit)]);
    const requests = Array.from({ length: 100 * size }, (_, i) => ({ path: `/${word(i)}` }));
    const file = join(dir, 'urls.json');
    await writeFile(file, JSON.stringify({ load: { rate: 200, requests } }));
    return ['diagnose', file, ...BYSTANDER, '--duration', `${60 * size}`];
  },
};

/** Until the first frame after the page's script has run, in a browser that has just started. */
async function openMs(file: string): Promise<number> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
    await page.goto(pathToFileURL(file).href);
    return await page.evaluate<number>(
      'new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))',
    );
  } finally {
    await browser.close();
  }
}

export async function run(lab: Lab): Promise<void> {
  for (const [name, job] of Object.entries(JOBS)) {
    console.log(` ${name}`);
    const measure = async (size: number): ReturnType<typeof recorded> =>
      recorded(lab, [...(await job(size, lab.workspace.dir)), ...SERVICE]);
    const [usual, large] = [await measure(1), await measure(10)];
    const report = join(large.dir, REPORT_FILE);
    state('large: stalls', sum(large.record.trials.map(({ loop }) => loop.stallCount)));
    state('large: time, s', large.ms / 1000);
    state('time, large over usual', large.ms / usual.ms, { atMost: 10 });
    state("large: the lab's peak memory, MB", large.peakMb);
    state("the lab's memory, large over usual", large.peakMb / usual.peakMb, { atMost: 10 });
    const targetMb = ({ record }: typeof usual): number => Number(record.trials[0].memory.peakRssMb);
    state("the target's memory, large over usual", targetMb(large) / targetMb(usual), { atMost: 10 });
    state('large: the report, kB', (await stat(report)).size / 1000);
    state('large: the report opens in, ms', await openMs(report), { atMost: 2000 });
  }
}
