// Count the lines of a few hundred logs, while others ask for one small file.
import { readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import pLimit from 'p-limit';
import { logFile, pageFile } from '../support/fixtures.ts';
import { type Query, size } from '../support/query.ts';
import { countLines } from '../work/lines.ts';

const MAX_FILES = 200;
const files = size('files', { usual: MAX_FILES, max: MAX_FILES });

async function linesIn(path: string): Promise<number> {
  return countLines(await readFile(path));
}

export default async function fileBurst(app: FastifyInstance): Promise<void> {
  const page = await pageFile();
  const logs = await Promise.all(Array.from({ length: MAX_FILES }, (_, day) => logFile(`day-${day}`, 128)));

  // Faulty: every read is queued at once, ahead of whatever anyone else needs from the four threads.
  app.get('/file-burst/unbounded', files, async function readAllAtOnce({ query }: Query<'files'>) {
    return { lines: await Promise.all(logs.slice(0, query.files).map((log) => linesIn(log))) };
  });

  // One limit for the whole process: a limit per request would still grow with the number of requests.
  const limit = pLimit(8);
  app.get('/file-burst/limited', files, async function readFewAtOnce({ query }: Query<'files'>) {
    return { lines: await Promise.all(logs.slice(0, query.files).map((log) => limit(linesIn, log))) };
  });

  // The bystander.
  app.get('/file-burst/page', async function readPage() {
    return await readFile(page);
  });
}
