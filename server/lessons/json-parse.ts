// Add up the orders in a JSON body of several megabytes.
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { movable, startPool } from '../support/pool.ts';
import { makeOrders, parseOrders, summarize } from '../work/orders.ts';

type Upload = FastifyRequest<{ Body: Buffer }>;

const example = { type: 'application/json', body: JSON.stringify(makeOrders(1)) };
const upload = { bodyLimit: 16 * 2 ** 20, schema: { body: { type: 'object' } }, config: { example } };

export default async function jsonParse(app: FastifyInstance): Promise<void> {
  // The main thread still has to receive the bodies, so the pool leaves it a core.
  const pool = await startPool(app, new URL('../workers/orders.js', import.meta.url), Buffer.from('[]'), 1);

  // Fastify would call JSON.parse itself, before any handler. Take the bytes instead.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  app.setErrorHandler((error, _request, reply) => (error instanceof SyntaxError ? reply.code(400) : reply).send(error));

  // Faulty: JSON.parse cannot pause.
  app.post('/json-parse/blocking', upload, async function parseOnLoop({ body }: Upload) {
    return summarize(parseOrders(body));
  });

  // The obvious fix. The main thread must rebuild every object that comes back, which costs more than parsing did.
  app.post('/json-parse/worker-clone', upload, async function parseInWorker({ body }: Upload) {
    return summarize(await pool.run(body));
  });

  // Move the bytes in without a copy, do the whole job there, and bring back only the result.
  app.post('/json-parse/worker-transfer', upload, async function summarizeInWorker({ body }: Upload) {
    const bytes = movable(body);
    return await pool.run(bytes, { name: 'parseAndSummarize', transferList: [bytes] });
  });
}
