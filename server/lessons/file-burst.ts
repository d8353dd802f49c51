// Check that each of 24 logs can be read to its end, while others ask for one small file.
import { open, readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import pLimit from 'p-limit';
import { logFile, pageFile } from '../support/fixtures.ts';
import { type Query, size } from '../support/query.ts';

const LOGS = 24;
const LOG_KB = 4096;
const files = size('files', { usual: LOGS, max: LOGS });

// Nobody looks at the bytes, so all reads share one buffer and the loop has next to nothing to do.
const scratch = Buffer.alloc(LOG_KB * 1024);

async function readableBytes(path: string): Promise<number> {
  const file = await open(path);
  const { bytesRead } = await file.read(scratch).finally(() => file.close());
  return bytesRead;
}

export default async function fileBurst(app: FastifyInstance): Promise<void> {
  const page = await pageFile();
  const logs = await Promise.all(Array.from({ length: LOGS }, (_, day) => logFile(`day-${day}`, LOG_KB)));

  // Faulty: every read is queued at once, ahead of whatever anyone else needs from the four threads.
  app.get('/file-burst/unbounded', files, async function checkAllAtOnce({ query }: Query<'files'>) {
    return { bytes: await Promise.all(logs.slice(0, query.files).map((log) => readableBytes(log))) };
  });

  // One limit for the whole process: a limit per request would still grow with the number of requests.
  const limit = pLimit(4);
  app.get('/file-burst/limited', files, async function checkFewAtOnce({ query }: Query<'files'>) {
    return { bytes: await Promise.all(logs.slice(0, query.files).map((log) => limit(readableBytes, log))) };
  });

  // The bystander.
  app.get('/file-burst/page', async function readPage() {
    return await readFile(page);
  });
}
