import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import Fastify from 'fastify';
import { pack } from './pack.ts';
import { statementOf } from './statement.ts';

const app = Fastify();

app.get<{ Params: { account: string } }>('/archive/:account', async ({ params }) => {
  return await pack(statementOf(Number(params.account)));
});

// The support team edits this file.
app.get('/notice', async () => ({
  notice: await readFile(join(process.env.DATA_DIR ?? '.', 'notice.txt'), 'utf8'),
}));

await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
