import Fastify from 'fastify';
import { stockOf } from './warehouse.ts';

const app = Fastify();

app.get<{ Params: { article: string } }>('/stock/:article', async (request, reply) => {
  const article = Number(request.params.article);
  const inStock = Number.isInteger(article) && article >= 0 ? await stockOf(article) : null;
  return inStock === null ? reply.code(404).send({ error: 'no such article' }) : { article, inStock };
});

app.get('/health', async () => ({ ok: true }));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
