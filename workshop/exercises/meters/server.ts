import type { Readable } from 'node:stream';
import Fastify from 'fastify';
import { totalsOf } from './upload.ts';

const app = Fastify();

// The route gets the body as a stream.
app.addContentTypeParser('application/x-ndjson', (_request, body, done) => done(null, body));

app.post<{ Body: Readable }>('/readings', async ({ body }, reply) => {
  try {
    return await totalsOf(body);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return reply.code(400).send({ error: 'a line is not JSON' });
  }
});

app.get('/health', async () => ({ ok: true }));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
