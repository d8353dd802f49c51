import Fastify from 'fastify';
import { readMetrics } from './metrics.ts';

const app = Fastify();

app.get<{ Params: { parcel: string } }>('/parcels/:parcel', async ({ params }) => ({
  parcel: params.parcel,
  depot: params.parcel.slice(0, 3).toUpperCase(),
}));

app.get('/metrics', async () => readMetrics());

app.get('/health', async () => ({ ok: true }));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
