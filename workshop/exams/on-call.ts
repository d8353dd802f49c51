import { randomInt } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatMs, formatShare } from '../../lab/format.ts';
import { inPackage } from '../../lab/paths.ts';
import type { Exercise, Question, Requirement } from '../exercise.ts';
import { type Client, faultOf, PATIENCE_SECONDS } from '../grader/client.ts';
import { Failure } from '../grader/failure.ts';
import type { Stalls, Truth } from '../grader/plant.ts';
import { equals, json, randomText } from '../grader/questions.ts';

/** A monitor may be off by its own resolution, which can be as coarse as this. */
const RESOLUTION_MS = 60;
const DELAY_SLACK = 0.2;
const UTILIZATION_SLACK = 0.2;
/** After a phase's last stall, so that a timer of any resolution has seen it. */
const SETTLE_MS = 120;

interface Reading {
  maxDelayMs: number;
  utilization: number;
}

const METRICS: Question = {
  path: '/metrics',
  fault: json(({ maxDelayMs, utilization }) =>
    typeof maxDelayMs === 'number' && typeof utilization === 'number'
      ? null
      : 'maxDelayMs and utilization should both be numbers',
  ),
};

function heavy(): Question {
  const parcel = randomText(12);
  return { path: `/parcels/${parcel}`, fault: equals(() => ({ parcel, depot: parcel.slice(0, 3).toUpperCase() })) };
}

/** A reading must show what was planted, and no more than really happened. */
export function judgeReading(phase: string, reading: Reading, truth: Truth): Requirement[] {
  const least = Math.max(truth.plantedMs * (1 - DELAY_SLACK) - RESOLUTION_MS, 0);
  const most = truth.longestGapMs * (1 + DELAY_SLACK) + RESOLUTION_MS;
  const [low, high] = [-1, 1].map((sign) => Math.min(Math.max(truth.utilization + sign * UTILIZATION_SLACK, 0), 1));
  return [
    {
      label: `${phase}: maxDelayMs`,
      measured: formatMs(reading.maxDelayMs),
      reference: formatMs(truth.longestGapMs),
      needed: `${formatMs(least)} to ${formatMs(most)}`,
      met: reading.maxDelayMs >= least && reading.maxDelayMs <= most,
    },
    {
      label: `${phase}: utilization`,
      measured: formatShare(reading.utilization),
      reference: formatShare(truth.utilization),
      needed: `${formatShare(low)} to ${formatShare(high)}`,
      met: reading.utilization >= low && reading.utilization <= high,
    },
  ];
}

/** Reads /metrics, and then waits for the stalls that this sets off: the plant ends them with an empty line. */
async function read(client: Client, log: string): Promise<[Reading, Truth]> {
  const reply = await client.send(METRICS);
  const fault = await faultOf(reply);
  if (fault) throw new Failure('wrong', fault);
  for (let waitedMs = 0; waitedMs < PATIENCE_SECONDS * 1000; waitedMs += 20) {
    const [, truth] = /(.+)\n\n$/.exec(await readFile(log, 'utf8')) ?? [];
    if (truth) return [JSON.parse(reply.body.toString()), JSON.parse(truth)];
    await sleep(20);
  }
  throw new Failure('shed', 'The service stopped running timers after GET /metrics.');
}

export const onCall: Exercise = {
  name: 'on-call',
  title: 'The dashboard is green during every outage',
  cause: null,
  hints: [
    'A loop can be held without using any CPU, and between requests too. Only something that runs on the loop all the time can notice.',
    'node:perf_hooks has both figures: monitorEventLoopDelay() and performance.eventLoopUtilization().',
    "Enable the histogram once. At each reading take its max, which is in nanoseconds, and reset it. Keep the last reading's eventLoopUtilization(), and pass it in to get the share since then.",
  ],
  prepare(dataDir) {
    const log = join(dataDir, 'planted.log');
    const long: [string, Stalls] = ['one long stall', [randomInt(300, 600)]];
    const short: [string, Stalls] = ['many short stalls', new Array(randomInt(15, 22)).fill(25)];
    const phases: [string, Stalls][] = [...(randomInt(2) ? [long, short] : [short, long]), ['quiet again', []]];
    return {
      preload: inPackage('dist/plant.js'),
      env: { PLANT_SCRIPT: JSON.stringify(phases.map(([, stalls]) => stalls)), PLANT_LOG: log },
      heavy,
      quiz: (client) => client.ask(heavy()),
      async observe(client) {
        const requirements: Requirement[] = [];
        await read(client, log);
        for (const [phase] of phases) {
          await sleep(SETTLE_MS);
          requirements.push(...judgeReading(phase, ...(await read(client, log))));
        }
        return requirements;
      },
    };
  },
};
