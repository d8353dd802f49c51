import Fastify from 'fastify';
import { quote } from './quote.ts';

const app = Fastify();

app.get<{ Querystring: { amount: string; months: string } }>('/quote', async ({ query }, reply) => {
  try {
    return await quote({ amount: Number(query.amount), months: Number(query.months) });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return reply.code(422).send({ error: error.message });
  }
});

app.get('/health', async () => ({ ok: true }));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
