import Fastify from 'fastify';
import { issueTickets } from './issue.ts';

const app = Fastify();

app.get<{ Params: { event: string }; Querystring: { seats?: string } }>('/tickets/:event', async (request) => ({
  codes: await issueTickets(request.params.event, Math.min(Number(request.query.seats ?? 10_000), 50_000)),
}));

app.get('/health', async () => ({ ok: true }));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
