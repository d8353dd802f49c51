// Count primes in short slices. Only the way to wait between slices differs.
import type { FastifyInstance } from 'fastify';
import type { Query } from '../support/query.ts';
import { countPrimesInSlices, primesBelow } from '../work/primes.ts';

export default async function starvation(app: FastifyInstance): Promise<void> {
  // Faulty: each tick queues the next, and Node empties that queue before the loop moves on.
  app.get('/starvation/next-tick', primesBelow, async function pauseWithNextTick({ query }: Query<'below'>) {
    return { primes: await countPrimesInSlices(query.below, () => new Promise((resume) => process.nextTick(resume))) };
  });

  // Faulty too: awaiting a settled promise queues a microtask, and those also all run first.
  app.get('/starvation/promise-chain', primesBelow, async function pauseWithPromise({ query }: Query<'below'>) {
    return { primes: await countPrimesInSlices(query.below, () => Promise.resolve()) };
  });

  // An immediate runs after the loop has polled for I/O, so other requests get in between the slices.
  app.get('/starvation/set-immediate', primesBelow, async function pauseWithImmediate({ query }: Query<'below'>) {
    return { primes: await countPrimesInSlices(query.below, () => new Promise((resume) => setImmediate(resume))) };
  });
}
