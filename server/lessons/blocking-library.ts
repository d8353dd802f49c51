// Hash a password with bcryptjs, which is written in plain JavaScript.
import bcrypt from 'bcryptjs';
import type { FastifyInstance } from 'fastify';
import { startPool } from '../support/pool.ts';
import { PASSWORD } from '../work/password.ts';

export default async function blockingLibrary(app: FastifyInstance): Promise<void> {
  // The library's default cost of 10, with a fixed salt so that both routes give the same answer.
  const salt = '$2b$10$asaltforthedemoasaltfe';
  const task = { password: PASSWORD, salt };
  const pool = await startPool(app, new URL('../workers/bcrypt.js', import.meta.url), task);

  // Faulty: it returns a promise, but computes on this thread and pauses only every 100 ms.
  app.get('/blocking-library/async-api', async function hashOnLoop() {
    return { hash: await bcrypt.hash(PASSWORD, salt) };
  });

  // The same call, made in a worker thread.
  app.get('/blocking-library/worker-pool', async function hashInWorker() {
    return { hash: await pool.run(task) };
  });
}
