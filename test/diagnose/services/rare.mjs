import Fastify from 'fastify';

const entries = Array.from({ length: 150_000 }, (_, id) => ({ id, key: `key ${(id * 7919) % 150_000}` }));

function renderPage() {
  let total = 0;
  for (let i = 0; i < 150_000; i++) total = (total * 31 + i) % 1_000_003;
  return total;
}

function snapshot() {
  const copy = structuredClone(entries); // line of snapshot
  return copy.length;
}

setInterval(async () => {
  await new Promise(setImmediate);
  snapshot();
}, 700);

const app = Fastify();
app.get('/health', async () => 'ok');
app.get('/pages/:name', async () => ({ page: renderPage() }));
await app.listen({ port: Number(process.env.PORT), host: '127.0.0.1' });
