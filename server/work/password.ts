import { pbkdf2 } from 'node:crypto';
import { promisify } from 'node:util';
import { type Query, size } from '../support/query.ts';

// Fixed, so that every variant gives the same answer. A real service draws a random salt for each password.
export const PASSWORD = 'a password for the demo';
export const SALT = 'a salt for the demo';

/** The query parameter of every route that runs PBKDF2. */
export const iterations = size('iterations', { usual: 100_000, max: 2_000_000 });

export const pbkdf2Async = promisify(pbkdf2);

/** A handler that keeps one thread of libuv's pool busy. */
export async function hashOnPool({ query }: Query<'iterations'>): Promise<{ hash: string }> {
  const hash = await pbkdf2Async(PASSWORD, SALT, query.iterations, 64, 'sha512');
  return { hash: hash.toString('hex') };
}
