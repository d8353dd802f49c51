// Every two seconds a background job takes a checksum of all orders. No route is slow.
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { choice, type Query, setting } from '../support/query.ts';
import { makeOrders, type Order } from '../work/orders.ts';

// Faulty: every request that arrives during the job waits for its end.
async function auditAtOnce(orders: Order[]): Promise<string> {
  const hash = createHash('sha256');
  for (const order of orders) hash.update(JSON.stringify(order));
  return hash.digest('hex');
}

// The same job, with a turn of the loop after every 500 orders.
async function auditInChunks(orders: Order[]): Promise<string> {
  const hash = createHash('sha256');
  for (let from = 0; from < orders.length; from += 500) {
    for (const order of orders.slice(from, from + 500)) hash.update(JSON.stringify(order));
    await setImmediate();
  }
  return hash.digest('hex');
}

const audits = { blocking: auditAtOnce, chunked: auditInChunks, off: undefined };
type Audit = keyof typeof audits;
const names = Object.keys(audits) as Audit[];

export default async function rareStall(app: FastifyInstance): Promise<void> {
  const orders = makeOrders(70_000);
  let audit = setting('AUDIT', names, 'off');
  let checksum: string | undefined;

  async function runAudit(): Promise<void> {
    checksum = await audits[audit]?.(orders);
  }
  await runAudit();
  const timer = setInterval(runAudit, 2000);
  app.addHook('onClose', async () => clearInterval(timer));

  app.get('/rare-stall/checksum', async () => ({ checksum: checksum ?? null }));

  // Starts, swaps or stops the job in a running server.
  app.post('/rare-stall/audit', choice('job', names, 'blocking'), async ({ query }: Query<'job', Audit>) => {
    audit = query.job;
    await runAudit();
    return { audit };
  });
}
