import { pbkdf2Sync, randomBytes } from 'node:crypto';

// Set by the security review. The sign-in service checks passwords with the same figure.
const ITERATIONS = 210_000;

export async function credentialsFor(password: string): Promise<{ salt: string; hash: string }> {
  const salt = randomBytes(16).toString('hex');
  const hash = pbkdf2Sync(password, salt, ITERATIONS, 64, 'sha512');
  return { salt, hash: hash.toString('hex') };
}
