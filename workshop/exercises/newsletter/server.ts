import Fastify from 'fastify';
import { isAddress } from './address.ts';

const app = Fastify();

app.get<{ Querystring: { address?: string } }>('/validate', async ({ query }) => ({
  valid: await isAddress(query.address ?? ''),
}));

app.get('/health', async () => ({ ok: true }));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
