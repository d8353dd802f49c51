import { availableParallelism } from 'node:os';
import type { FastifyInstance } from 'fastify';
import { Piscina } from 'piscina';

/** A scenario has no more requests than this in flight. */
const MAX_THREADS = 8;

/**
 * Starts a pool that ends with the app, with a worker thread for each core but the spare ones. `firstTask` makes each
 * thread load its code beforehand.
 */
export async function startPool(
  app: FastifyInstance,
  worker: URL,
  firstTask: unknown,
  spareCores = 0,
): Promise<Piscina> {
  const threads = Math.max(Math.min(availableParallelism() - spareCores, MAX_THREADS), 1);
  // By default a task that finds no free thread goes to the back of the queue, and under steady load may never run.
  const pool = new Piscina({ filename: worker.href, minThreads: threads, maxThreads: threads, stricterFIFO: true });
  app.addHook('onClose', () => pool.destroy());
  await Promise.all(Array.from({ length: threads }, () => pool.run(firstTask)));
  return pool;
}

/** Bytes that can be moved to another thread. A small Buffer shares its memory with others, so it is copied first. */
export function movable(bytes: Buffer): ArrayBuffer {
  const owner = bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  return owner.buffer as ArrayBuffer;
}
