// Requests arrive faster than one thread can serve them.
import underPressure from '@fastify/under-pressure';
import type { FastifyInstance } from 'fastify';
import type { Query } from '../support/query.ts';
import { countPrimes, primesBelow } from '../work/primes.ts';

async function servePrimes({ query }: Query<'below'>): Promise<{ primes: number }> {
  return { primes: countPrimes(0, query.below) };
}

export default async function overload(app: FastifyInstance): Promise<void> {
  // Faulty: every request is accepted, so the queue and the wait grow for as long as the overload lasts.
  app.get('/overload/accept-all', primesBelow, servePrimes);

  // While the loop is busy, answer 503 at once. The plugin guards only the routes of its own scope.
  await app.register(async function shedding(scope) {
    // By default it samples once a second, and averages utilization since start-up: too slow to shed in time.
    await scope.register(underPressure, {
      maxEventLoopUtilization: 0.9,
      eventLoopUtilizationMode: 'interval',
      sampleInterval: 10,
      retryAfter: 1,
    });
    scope.get('/overload/shed', primesBelow, servePrimes);
  });
}
