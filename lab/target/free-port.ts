import getPort from 'get-port';
import { UsageError } from '../errors.ts';

/** A free loopback port: the preferred one if possible. Where that one is required and taken, this refuses. */
export async function freePort(preferred?: number, required = false): Promise<number> {
  const port = await getPort({ host: '127.0.0.1', port: preferred });
  if (required && port !== preferred)
    throw new UsageError(`Port ${preferred} is taken. Stop what holds it, or choose another.`);
  return port;
}
