import Fastify, { type FastifyInstance, type FastifyPluginAsync } from 'fastify';

/** Builds the demo server with the routes of the given lessons. Listening is up to the caller. */
export async function buildApp(lessons: FastifyPluginAsync[]): Promise<FastifyInstance> {
  const app = Fastify();
  app.get('/health', async () => 'ok');
  for (const lesson of lessons) await app.register(lesson);
  return app;
}
