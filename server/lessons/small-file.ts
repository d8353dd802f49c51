// Serve a 4 kB page that the operating system has in its cache.
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import { pageFile } from '../support/fixtures.ts';

export default async function smallFile(app: FastifyInstance): Promise<void> {
  const page = await pageFile();

  // Looks faulty, but blocks for only microseconds. On a cold or remote disk it would be another matter.
  app.get('/small-file/sync', async function readPageSync() {
    return readFileSync(page);
  });

  // Open, stat, read and close are four round trips to the thread pool, which cost more than the read.
  app.get('/small-file/async', async function readPageAsync() {
    return await readFile(page);
  });

  // Read once, at start-up.
  const cached = await readFile(page);
  app.get('/small-file/cached', async function sendCachedPage() {
    return cached;
  });
}
