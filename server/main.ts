// Usage: main <lesson>…  Each lesson is a file in lessons/. A trial loads only the one that its scenario names.
import type { FastifyPluginAsync } from 'fastify';
import { buildApp } from './app.ts';

const lessons: FastifyPluginAsync[] = [];
for (const name of new Set(process.argv.slice(2))) {
  lessons.push((await import(new URL(`./lessons/${name}.js`, import.meta.url).href)).default);
}

const app = await buildApp(lessons);
await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) });
