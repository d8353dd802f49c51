// The highest even rate on one core. The generator has core 0, and a server that does next to nothing has core 1.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Lab } from '../lab/run/lab.ts';
import { interleave, middle, ratioOf, state } from './figures.ts';
import { program } from './programs.ts';
import { drive, exec, get, service, withService } from './rig.ts';

const ROUNDS = 4;
const [LOWEST, HIGHEST] = [2000, 128_000];
/** Bisections of that range, which leave 7%. */
const STEPS = 6;
const [WARMUP_SECONDS, SECONDS] = [1, 2];
const TOLERATED = 0.01;

/** Only what k6 drops counts against it. It does not say how late it sent the rest. */
const K6_SCRIPT = `
import http from 'k6/http';
const pace = { executor: 'constant-arrival-rate', rate: Number(__ENV.RATE), preAllocatedVUs: 500, gracefulStop: '0s' };
export const options = {
  discardResponseBodies: true,
  systemTags: ['scenario'],
  scenarios: {
    warmup: { ...pace, duration: '${WARMUP_SECONDS}s' },
    measured: { ...pace, duration: '${SECONDS}s', startTime: '${WARMUP_SECONDS}s', gracefulStop: '1s' },
  },
  thresholds: { 'http_reqs{scenario:measured}': [] },
};
export default () => void http.get(__ENV.ORIGIN);
export const handleSummary = ({ metrics }) => ({ stdout: String(metrics['http_reqs{scenario:measured}'].values.count) });
`;

async function highestRate(missedShare: (rate: number) => Promise<number>): Promise<number> {
  let [held, missed] = [LOWEST, HIGHEST];
  for (let step = 0; step < STEPS; step++) {
    const rate = Math.round(Math.sqrt(held * missed));
    if ((await missedShare(rate)) < TOLERATED) held = rate;
    else missed = rate;
  }
  return held;
}

async function compare(lab: Lab, origin: string): Promise<void> {
  const script = join(lab.workspace.dir, 'k6.js');
  await writeFile(script, K6_SCRIPT);
  const { k6, ours } = await interleave(ROUNDS, {
    k6: () =>
      highestRate(async (rate) => {
        const env = { ...process.env, K6_NO_USAGE_REPORT: 'true', RATE: `${rate}`, ORIGIN: origin };
        const { stdout } = await exec(program('k6'), ['run', '--quiet', '--address=', script], { env });
        return 1 - Number(stdout) / (rate * SECONDS);
      }),
    ours: () =>
      highestRate(async (rate) => {
        const { lateShare, failedShare } = await drive(
          lab,
          origin,
          get('/', { rate }),
          WARMUP_SECONDS * 1000,
          SECONDS * 1000,
        );
        return Number(lateShare) + Number(failedShare);
      }),
  });
  state('k6, requests a second', middle(k6));
  state('looplab, requests a second', middle(ours));
  state('looplab over k6', ratioOf(k6, ours), { atLeast: 2 });
}

export async function run(lab: Lab): Promise<void> {
  const taskset = program('taskset');
  const pin = (...cores: string[]): Promise<{ stdout: string }> => exec(taskset, ['-acp', ...cores, `${process.pid}`]);
  const before = (await pin()).stdout.trim().split(' ').at(-1) as string;
  await withService(lab, [taskset, '-c', '1', ...service('sink.cjs')], async (origin) => {
    await pin('0');
    await compare(lab, origin).finally(() => pin(before));
  });
}
