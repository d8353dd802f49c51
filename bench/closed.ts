// The lab's closed load keeps books that autocannon does not. This is what they cost.
import autocannon from 'autocannon';
import type { Lab } from '../lab/run/lab.ts';
import { interleave, middle, ratioOf, state } from './figures.ts';
import { drive, get, service, withService } from './rig.ts';

const ROUNDS = 12;
const CONNECTIONS = 8;
const SERVERS = { 'a trivial Fastify route': 'trivial.js', 'a server that parses nothing': 'sink.cjs' };

export async function run(lab: Lab): Promise<void> {
  for (const [name, file] of Object.entries(SERVERS)) {
    const { plain, ours } = await withService(lab, service(file), async (origin) => {
      const sides = {
        async plain(): Promise<number> {
          const { requests, start, finish } = await autocannon({
            url: origin,
            connections: CONNECTIONS,
            duration: 1,
            sampleInt: 100,
          });
          return (requests.total * 1000) / (finish.getTime() - start.getTime());
        },
        ours: async (): Promise<number> =>
          (await drive(lab, origin, get('/', { connections: CONNECTIONS }), 0, 1000)).okPerSecond,
      };
      // Two rounds warm up the server and both generators.
      await interleave(2, sides);
      return interleave(ROUNDS, sides);
    });
    state(`${name}: autocannon, replies a second`, middle(plain));
    state(`${name}: looplab over autocannon`, ratioOf(plain, ours), { atLeast: 0.95 });
  }
}
