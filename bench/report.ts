// From the end of ten seconds' load on a blocking route to the saved report.
import { once } from 'node:events';
import { join } from 'node:path';
import { now } from '../lab/clock.ts';
import { clinicCommand } from '../lab/run/clinic.ts';
import type { Lab } from '../lab/run/lab.ts';
import { interleave, middle, ratioOf, state } from './figures.ts';
import { drive, get, recorded, service, withService } from './rig.ts';

const ROUNDS = 4;
const COMMAND = service('hashing.cjs', '50000');

export async function run(lab: Lab): Promise<void> {
  const { doctor, ours } = await interleave(ROUNDS, {
    /** Counted from the end of the measured time, so it includes the wait for the last replies. */
    async ours() {
      const load = ['--path', '/work', '--bystander', '/health'];
      const { record, printedAt } = await recorded(lab, ['diagnose', ...load, '--', ...COMMAND]);
      const [{ startedAt, durationMs }] = record.trials;
      return printedAt - Date.parse(startedAt) - durationMs;
    },
    doctor: () =>
      withService(
        lab,
        [...clinicCommand('doctor', join(lab.workspace.dir, 'clinic')), ...COMMAND],
        async (origin, child) => {
          await drive(lab, origin, get('/work', { connections: 8 }), 1000, 10_000);
          const endedAt = now();
          process.kill(-Number(child.pid), 'SIGINT');
          await once(child, 'exit');
          return now() - endedAt;
        },
      ),
  });
  state('clinic doctor, ms', middle(doctor));
  state('looplab, ms', middle(ours));
  state('looplab at its slowest, ms', Math.max(...ours), { atMost: 500 });
  state('looplab over clinic doctor', ratioOf(doctor, ours), { atMost: 0.2 });
}
