import { availableParallelism } from 'node:os';
import type { FastifyInstance } from 'fastify';
import { Piscina } from 'piscina';

/** A thread per core, up to the 8 requests that a scenario has in flight. */
const threads = Math.min(availableParallelism(), 8);

/** Starts a pool of worker threads that ends with the app. `firstTask` makes each thread load its code beforehand. */
export async function startPool(app: FastifyInstance, worker: URL, firstTask: unknown): Promise<Piscina> {
  const pool = new Piscina({ filename: worker.href, minThreads: threads, maxThreads: threads });
  app.addHook('onClose', () => pool.destroy());
  await Promise.all(Array.from({ length: threads }, () => pool.run(firstTask)));
  return pool;
}

/** Bytes that can be moved to another thread. A small Buffer shares its memory with others, so it is copied first. */
export function movable(bytes: Buffer): ArrayBuffer {
  const owner = bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  return owner.buffer as ArrayBuffer;
}
