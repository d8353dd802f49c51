// Hash passwords asynchronously while others ask for a file. Both need a thread of libuv's pool.
import { readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import pLimit from 'p-limit';
import { pageFile } from '../support/fixtures.ts';
import type { Query } from '../support/query.ts';
import { hashOnPool, iterations } from '../work/password.ts';

export default async function threadPool(app: FastifyInstance): Promise<void> {
  const page = await pageFile();

  // Faulty: hashes take every thread and fill the pool's one queue.
  app.get('/thread-pool/unlimited', iterations, async function hashUnlimited(request: Query<'iterations'>) {
    return await hashOnPool(request);
  });

  // Hashes wait in a queue of their own, which leaves one of the default four threads for everything else.
  const limit = pLimit(3);
  app.get('/thread-pool/limited', iterations, async function hashLimited(request: Query<'iterations'>) {
    return await limit(() => hashOnPool(request));
  });

  // The bystander. It joins the back of the pool's queue four times: to open, stat, read and close.
  app.get('/thread-pool/page', async function readPage() {
    return await readFile(page);
  });
}
