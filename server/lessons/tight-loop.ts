// Count primes in plain JavaScript, and move that work off the loop in every way there is.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { Agent } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import type { FastifyInstance } from 'fastify';
import pLimit from 'p-limit';
import { startPool } from '../support/pool.ts';
import type { Query } from '../support/query.ts';
import { getJson, startService, unprofiled } from '../support/service.ts';
import { countPrimes, countPrimesInSlices, primesBelow } from '../work/primes.ts';

const file = (path: string): URL => new URL(`../${path}`, import.meta.url);

// A thread or process per request needs a cap, or a burst of requests exhausts the machine.
const capped = pLimit(16);

async function countInNewThread(below: number): Promise<number> {
  const worker = new Worker(file('workers/primes-thread.js'), { ...unprofiled, workerData: below });
  const [count] = await once(worker, 'message');
  return count;
}

async function countInNewProcess(below: number): Promise<number> {
  const script = fileURLToPath(file('workers/primes-process.js'));
  const { stdout } = await promisify(execFile)(process.execPath, [script, String(below)], unprofiled);
  return Number(stdout);
}

export default async function tightLoop(app: FastifyInstance): Promise<void> {
  const [pool, port] = await Promise.all([
    startPool(app, file('workers/primes-pool.js'), 1),
    startService(app, file('services/primes.js')),
  ]);
  const service = { host: '127.0.0.1', port, agent: new Agent({ keepAlive: true }) };

  const ways: Record<string, (below: number) => number | Promise<number>> = {
    // Faulty: nothing else runs until the count is done.
    blocking: (below) => countPrimes(0, below),
    // Still one thread, but the loop gets a turn after every slice.
    chunked: (below) => countPrimesInSlices(below, setImmediate),
    // Starting a thread costs more than this job does.
    'worker-per-request': (below) => capped(countInNewThread, below),
    // Threads that start once, one per core.
    'worker-pool': (below) => pool.run(below),
    // A crash stays in the child. The price is starting Node, and the spawn call itself blocks.
    'child-process': (below) => capped(countInNewProcess, below),
    // It blocks its own loop instead, and can be scaled apart. The price is a hop and one more thing to run.
    'separate-service': (below) => getJson({ ...service, path: `/?below=${below}` }),
  };

  for (const [name, count] of Object.entries(ways)) {
    app.get(`/tight-loop/${name}`, primesBelow, async function servePrimes({ query }: Query<'below'>) {
      return { primes: await count(query.below) };
    });
  }
}
