import { access } from 'node:fs/promises';
import { join } from 'node:path';
import Fastify from 'fastify';
import { bestseller, recordSale, refreshSoon } from './bestseller.ts';
import { recommend } from './recommend.ts';
import { voucherFor } from './voucher.ts';

const app = Fastify();

app.get<{ Params: { customer: string } }>('/home/:customer', async ({ params }) => {
  const customer = Number(params.customer);
  refreshSoon();
  return { recommended: await recommend(customer), voucher: await voucherFor(customer) };
});

app.post<{ Body: { product: number; quantity: number } }>('/sales', async ({ body }) => {
  recordSale(body.product, body.quantity);
  refreshSoon();
  return { recorded: true };
});

app.get('/bestseller', async () => ({ product: bestseller() }));

// A deployment creates this file to take the instance out of the load balancer.
app.get('/health', async () => ({
  draining: await access(join(process.env.DATA_DIR ?? '.', 'draining')).then(
    () => true,
    () => false,
  ),
}));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
