import Fastify, { type FastifyInstance, type FastifyPluginAsync } from 'fastify';
import { serveIndex } from './support/route-index.ts';

/** Builds the demo server with the routes of the given lessons. Listening is up to the caller. */
export async function buildApp(lessons: FastifyPluginAsync[]): Promise<FastifyInstance> {
  // Some lessons write fixtures or start threads first, which on a slow disk can outlast Fastify's 10 s.
  const app = Fastify({ pluginTimeout: 60_000 });
  serveIndex(app);
  app.get('/health', async () => 'ok');
  for (const lesson of lessons) await app.register(lesson);
  return app;
}
