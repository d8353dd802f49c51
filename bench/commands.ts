// The commands that send no load, against starting Node at all.
import { now } from '../lab/clock.ts';
import type { Lab } from '../lab/run/lab.ts';
import { interleave, middle, state, type Target } from './figures.ts';
import { exec, looplab, recorded } from './rig.ts';

const ROUNDS = 10;
const AT_ONCE: Target = { atMost: 300 };

async function bareNode(): Promise<number> {
  const began = now();
  await exec(process.execPath, ['-e', '0']);
  return now() - began;
}

export async function run(lab: Lab): Promise<void> {
  const { dir, ms } = await recorded(lab, ['scenario', 'sync-crypto']);
  state('scenario sync-crypto, s', ms / 1000, { atMost: 20 });
  const commands: [string, string[], Target?][] = [
    ['--help', ['--help'], AT_ONCE],
    ['the scenario list', ['scenario'], AT_ONCE],
    ['workshop list', ['workshop', 'list']],
    ['order list', ['order', 'list']],
    ['report', ['report', dir]],
    ['report --format markdown', ['report', dir, '--format', 'markdown']],
    ['export k6', ['export', 'k6', 'sync-crypto']],
  ];
  for (const [name, args, target] of commands) {
    const { node, ours } = await interleave(ROUNDS, {
      node: bareNode,
      ours: async () => (await looplab(lab, args)).ms,
    });
    const extra = ours.map((each, i) => each - node[i]);
    state(
      `${name}, ms over node -e 0 (range)`,
      { value: middle(extra), interval: [Math.min(...extra), Math.max(...extra)] },
      target,
    );
  }
}
