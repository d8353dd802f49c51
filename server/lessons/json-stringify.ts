// Export tens of thousands of orders as one JSON array.
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { type Query, size } from '../support/query.ts';
import { makeOrders, type Order } from '../work/orders.ts';

const MAX_ORDERS = 60_000;
const BATCH = 300;
const count = size('count', { usual: 40_000, max: MAX_ORDERS });

async function* stringifyInBatches(orders: Order[]): AsyncGenerator<string> {
  for (let from = 0; from < orders.length; from += BATCH) {
    yield (from === 0 ? '[' : ',') + JSON.stringify(orders.slice(from, from + BATCH)).slice(1, -1);
    // Backpressure pauses this for a slow client. A fast one never pushes back, so give the loop a turn as well.
    await setImmediate();
  }
  yield ']';
}

export default async function jsonStringify(app: FastifyInstance): Promise<void> {
  const orders = makeOrders(MAX_ORDERS);

  // Faulty: the whole reply is built, as one string, before its first byte leaves.
  app.get('/json-stringify/blocking', count, async function exportAtOnce({ query }: Query<'count'>, reply) {
    reply.type('application/json');
    return JSON.stringify(orders.slice(0, query.count));
  });

  // The same bytes, a batch at a time, and no faster than the client reads them.
  app.get('/json-stringify/streamed', count, async function exportAsStream({ query }: Query<'count'>, reply) {
    reply.type('application/json');
    return Readable.from(stringifyInBatches(orders.slice(0, query.count)), { objectMode: false });
  });
}
