// What watching costs a trivial Fastify route. Every side is a fresh process under the lab's own closed load.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { StreamSpec } from '../lab/load/protocol.ts';
import { clinicCommand } from '../lab/run/clinic.ts';
import type { Lab } from '../lab/run/lab.ts';
import { runTrial } from '../lab/run/trial.ts';
import { interleave, middle, ratioOf, state } from './figures.ts';
import { drive, get, labPlan, service, serviceFile, withService } from './rig.ts';

/** As `looplab diagnose` has them. */
const [WARMUP_MS, DURATION_MS] = [1000, 10_000];
/** The lab's cost is small beside the noise, so it takes more rounds than its peers'. */
const ROUNDS = { lab: 10, peers: 8, slower: 6 };
const LOAD = get('/', { connections: 8 });
const [NODE, FILE] = service('trivial.js');

interface Figures {
  okPerSecond: number;
  rssMb: number;
  stalls?: number;
}

const throughput = (all: Figures[]): number[] => all.map(({ okPerSecond }) => okPerSecond);

export async function run(lab: Lab): Promise<void> {
  const unprobed =
    (command: string[], load: StreamSpec = LOAD) =>
    (): Promise<Figures> =>
      withService(lab, command, async (origin, { pid }) => {
        const { okPerSecond } = await drive(lab, origin, load, WARMUP_MS, DURATION_MS);
        const rssKb = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
        return { okPerSecond, rssMb: Number(rssKb) / 1024 };
      });
  const probed =
    (command: string[], spec: StreamSpec = LOAD) =>
    async (): Promise<Figures> => {
      const { load, memory, loop } = await runTrial(lab, labPlan(command, spec, WARMUP_MS, DURATION_MS));
      return { okPerSecond: Number(load?.okPerSecond), rssMb: Number(memory.peakRssMb), stalls: loop.stallCount };
    };
  const clinic = (tool: string): string[] => [...clinicCommand(tool, join(lab.workspace.dir, 'clinic')), NODE, FILE];
  const bare = unprobed([NODE, FILE]);

  const ours = await interleave(ROUNDS.lab, { bare, lab: probed([NODE, FILE]) });
  const kept = ratioOf(throughput(ours.bare), throughput(ours.lab));
  const rssMb = (all: Figures[]): number => middle(all.map((each) => each.rssMb));
  state('bare, replies a second', middle(throughput(ours.bare)));
  state('throughput kept under looplab', kept, { atLeast: 0.96 });
  state('memory that the probe adds, MB', rssMb(ours.lab) - rssMb(ours.bare), { atMost: 30 });
  state(`of ${ROUNDS.lab} trials, those with a stall`, ours.lab.filter(({ stalls }) => stalls).length, { atMost: 0 });

  const work = [service('hashing.cjs', '5000'), get('/work', { connections: 8 })] as const;
  const slower = await interleave(ROUNDS.slower, { bare: unprobed(...work), lab: probed(...work) });
  state('a route that hashes: bare, replies a second', middle(throughput(slower.bare)));
  state('its throughput kept under looplab', ratioOf(throughput(slower.bare), throughput(slower.lab)));

  const { bare: baseline, ...peers } = await interleave(ROUNDS.peers, {
    bare,
    'clinic doctor': unprobed(clinic('doctor')),
    'clinic flame': unprobed(clinic('flame')),
    OpenTelemetry: unprobed([NODE, '--require', serviceFile('otel.cjs'), FILE]),
  });
  for (const [name, figures] of Object.entries(peers))
    state(`throughput kept under ${name}`, ratioOf(throughput(baseline), throughput(figures)));

  // The ends of one interval against the opposite ends of the other, which errs on the wide side.
  const flame = ratioOf(throughput(baseline), throughput(peers['clinic flame']));
  const costs = (own: number, theirs: number): number => (1 - own) / Math.max(1 - theirs, 0.001);
  const interval: [number, number] = [
    costs(kept.interval[1], flame.interval[0]),
    costs(kept.interval[0], flame.interval[1]),
  ];
  state("looplab's cost over clinic flame's", { value: costs(kept.value, flame.value), interval }, { atMost: 0.5 });
}
