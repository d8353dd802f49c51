import Fastify from 'fastify';
import { book, loadEntries } from './entries.ts';
import { exportBody } from './export.ts';

const app = Fastify();

const entries = loadEntries(Number(process.env.SEED ?? 1));

app.get<{ Querystring: { from?: string } }>('/export', async ({ query }, reply) => {
  reply.type('application/json');
  return exportBody(entries.slice(Number(query.from ?? 0)));
});

app.post<{ Body: { memo: string; cents: number } }>('/entries', async ({ body }) => ({
  id: book(entries, body.memo, body.cents).id,
}));

app.get('/health', async () => ({ ok: true }));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
