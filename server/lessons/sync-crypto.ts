// Hash a password with PBKDF2, which is slow on purpose.
import { pbkdf2Sync } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import type { Query } from '../support/query.ts';
import { iterations, PASSWORD, pbkdf2Async, SALT } from '../work/password.ts';

export default async function syncCrypto(app: FastifyInstance): Promise<void> {
  // Faulty: the hash runs on the one thread that serves every request.
  app.get('/sync-crypto/sync', iterations, async function hashPasswordSync({ query }: Query<'iterations'>) {
    const hash = pbkdf2Sync(PASSWORD, SALT, query.iterations, 64, 'sha512');
    return { hash: hash.toString('hex') };
  });

  // The same hash runs on libuv's thread pool, and the loop serves others meanwhile.
  app.get('/sync-crypto/async', iterations, async function hashPasswordAsync({ query }: Query<'iterations'>) {
    const hash = await pbkdf2Async(PASSWORD, SALT, query.iterations, 64, 'sha512');
    return { hash: hash.toString('hex') };
  });
}
