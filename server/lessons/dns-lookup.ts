// Call another service by its host name while password hashes keep the thread pool busy.
import { Agent } from 'node:http';
import type { FastifyInstance } from 'fastify';
import { choice, type Query, setting } from '../support/query.ts';
import { getJson, startService } from '../support/service.ts';
import { hashOnPool, iterations } from '../work/password.ts';

const SOCKETS = 4;

export default async function dnsLookup(app: FastifyInstance): Promise<void> {
  const agents = {
    // Faulty: each new connection calls dns.lookup, and that runs on the thread pool.
    'lookup-per-call': new Agent({ keepAlive: false }),
    // An open connection needs no lookup.
    'keep-alive': new Agent({ keepAlive: true, maxSockets: SOCKETS }),
  };
  type Name = keyof typeof agents;
  const names = Object.keys(agents) as Name[];

  const port = await startService(app, new URL('../services/prices.js', import.meta.url));
  const fetchPrice = (agent: Agent): Promise<unknown> => getJson({ host: 'localhost', family: 4, port, agent });
  // Open the lasting connections now, while the pool is free.
  await Promise.all(Array.from({ length: SOCKETS }, () => fetchPrice(agents['keep-alive'])));

  // The bystander. It seems to use nothing but the network.
  const agent = choice('agent', names, setting('PRICE_AGENT', names, 'lookup-per-call'));
  app.get('/dns-lookup/price', agent, async function askForPrice({ query }: Query<'agent', Name>) {
    return await fetchPrice(agents[query.agent]);
  });

  // The load.
  app.get('/dns-lookup/hash', iterations, hashOnPool);
}
