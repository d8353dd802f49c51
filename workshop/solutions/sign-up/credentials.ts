import { pbkdf2, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';

const ITERATIONS = 210_000;

// The hash costs as much as before, but a thread of libuv's pool pays for it while the loop serves others.
export async function credentialsFor(password: string): Promise<{ salt: string; hash: string }> {
  const salt = randomBytes(16).toString('hex');
  const hash = await promisify(pbkdf2)(password, salt, ITERATIONS, 64, 'sha512');
  return { salt, hash: hash.toString('hex') };
}
