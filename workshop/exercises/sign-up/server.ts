import Fastify from 'fastify';
import { credentialsFor } from './credentials.ts';

const app = Fastify();

app.post<{ Body: { email: string; password: string } }>('/accounts', async ({ body }, reply) => {
  if (typeof body?.password !== 'string' || body.password.length < 8) {
    return reply.code(400).send({ error: 'a password has at least 8 characters' });
  }
  return { email: body.email, ...(await credentialsFor(body.password)) };
});

app.get('/health', async () => ({ ok: true }));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
