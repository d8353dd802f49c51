// Stalls of known length: which tools find them, and how close their p99 comes to the truth.
import autocannon from 'autocannon';
import { sum } from '../lab/analysis/span.ts';
import type { StreamSpec } from '../lab/load/protocol.ts';
import type { Lab } from '../lab/run/lab.ts';
import { runTrial } from '../lab/run/trial.ts';
import { state } from './figures.ts';
import { get, labPlan, service, withService } from './rig.ts';

type Schedule = [atMs: number, durationMs: number][];

const DURATION_MS = 20_000;
const CLOSE = { atLeast: 0.9, atMost: 1.1 };
const SCHEDULES: Record<string, Schedule> = {
  '200 ms every 2 s': Array.from({ length: 10 }, (_, i) => [500 + i * 2003, 200]),
  '25 ms to 5 s': [25, 30, 50, 100, 250, 500, 1000, 2000, 5000].map((ms, i) => [
    500 + i * 1203 + (i > 7 ? 2000 : 0),
    ms,
  ]),
};

interface Seen {
  planted: number[];
  monitor: { p99: number; recentMaxMs: number[] };
  otel: { max?: number; p99?: number }[];
}

const plant = async (origin: string, schedule: Schedule): Promise<void> =>
  void (await (await fetch(`${origin}/plant?${JSON.stringify(schedule)}`)).text());
const seenAt = async (origin: string): Promise<Seen> => (await fetch(`${origin}/seen`)).json();

/** The wait that a callback which becomes ready at a random moment exceeds 1% of the time. */
function trueP99(planted: number[]): number {
  let waitMs = Math.max(...planted);
  while (sum(planted.map((ms) => Math.max(ms - waitMs, 0))) < DURATION_MS / 100) waitMs -= 0.1;
  return waitMs;
}

/** The share of the planted stalls that have a reading of their own within 5%, or within `slackMs`. */
function shareFound(planted: number[], readings: number[], slackMs: number): number {
  const left = [...readings];
  const found = planted.filter((ms) => {
    const index = left.findIndex((reading) => Math.abs(reading - ms) <= Math.max(slackMs, ms * 0.05));
    return index !== -1 && left.splice(index, 1);
  });
  return found.length / planted.length;
}

async function ours(lab: Lab, name: string, schedule: Schedule, load: StreamSpec): Promise<void> {
  let [origin, planted] = ['', [] as number[]];
  const trial = await runTrial(lab, {
    ...labPlan(service('planted.cjs'), load, 0, DURATION_MS),
    bystander: get('/', { rate: 100 }),
    beforeLoad: (address) => {
      origin = address;
      return plant(origin, schedule);
    },
    afterLoad: async () => {
      ({ planted } = await seenAt(origin));
    },
  });
  const lengths = trial.loop.stalls.map(({ durationMs }) => durationMs);
  state(`${name}: share found`, shareFound(planted, lengths, 5), { atLeast: 1 });
  state(`${name}: loop delay p99 over the truth`, Number(trial.loop.delayMs.p99) / trueP99(planted), CLOSE);
  state(`${name}: bystander p99 over the truth`, Number(trial.bystander?.latencyMs.p99) / trueP99(planted), CLOSE);
}

async function peers(origin: string, schedule: Schedule): Promise<void> {
  await plant(origin, schedule);
  const { latency } = await autocannon({ url: origin, overallRate: 100, duration: DURATION_MS / 1000 });
  const { planted, monitor, otel } = await seenAt(origin);
  const truth = trueP99(planted);
  const exported = (key: 'max' | 'p99'): number[] => otel.map((point) => point[key] || 0);
  // Their readings include up to 10 ms of resolution, which is not held against them.
  state('monitorEventLoopDelay: share found', shareFound(planted, monitor.recentMaxMs, 15));
  state('monitorEventLoopDelay: p99 over the truth', monitor.p99 / truth);
  state('OpenTelemetry: share found', shareFound(planted, exported('max'), 15));
  state('OpenTelemetry: highest exported p99 over the truth', Math.max(...exported('p99')) / truth);
  state('autocannon at 100/s: p99 over the truth', latency.p99 / truth);
}

export async function run(lab: Lab): Promise<void> {
  for (const [name, schedule] of Object.entries(SCHEDULES)) {
    console.log(` ${name}`);
    await ours(lab, 'looplab at 100/s', schedule, get('/', { rate: 100 }));
    await ours(lab, 'looplab flat out', schedule, get('/', { connections: 8 }));
    await withService(lab, service('planted.cjs', 'monitored'), (origin) => peers(origin, schedule));
  }
}
