import type { Entry } from './entries.ts';

/** The reply's body. Fastify sends a string, a Buffer or a stream as it is. */
export function exportBody(entries: Entry[]): string {
  return JSON.stringify(entries);
}
