// Count the lines of a 48 MB log.
import { createReadStream, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { FastifyInstance } from 'fastify';
import { logFile } from '../support/fixtures.ts';
import { countLines } from '../work/lines.ts';

export default async function syncFile(app: FastifyInstance): Promise<void> {
  const log = await logFile('large', 48 * 1024);

  // Faulty: nothing else runs until the last byte is in memory.
  app.get('/sync-file/sync', async function readLogSync() {
    const bytes = readFileSync(log);
    return { lines: countLines(bytes) };
  });

  // The thread pool does the reading, but each request still holds the whole file and scans it in one go.
  app.get('/sync-file/async', async function readLogAsync() {
    const bytes = await readFile(log);
    return { lines: countLines(bytes) };
  });

  // Each request holds one chunk at a time, however large the file.
  app.get('/sync-file/stream', async function streamLog() {
    let lines = 0;
    for await (const bytes of createReadStream(log, { highWaterMark: 512 * 1024 })) lines += countLines(bytes);
    return { lines };
  });
}
