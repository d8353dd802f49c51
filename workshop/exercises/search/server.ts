import Fastify from 'fastify';
import { loadTitles } from './catalog.ts';
import { closestTitle } from './suggest.ts';

const app = Fastify();

const titles = loadTitles(Number(process.env.SEED ?? 1));

app.get<{ Querystring: { q?: string } }>('/suggest', async ({ query }) => await closestTitle(titles, query.q ?? ''));

app.post<{ Body: { title: string } }>('/titles', async ({ body }) => ({ titles: titles.push(body.title) }));

app.get('/health', async () => ({ ok: true }));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
