import type { FastifyInstance, RouteOptions } from 'fastify';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** A request body for the index to show. */
    example?: { type: string; body: string };
  }
}

interface QuerySchema {
  properties: Record<string, { default: unknown }>;
}

function curlFor({ method, url, schema, config }: RouteOptions, origin: string): string {
  const parameters = Object.entries((schema?.querystring as QuerySchema | undefined)?.properties ?? {});
  const query = parameters.map(([name, parameter]) => `${name}=${parameter.default}`).join('&');
  const words = ['curl', `'${origin}${url}${query && `?${query}`}'`];
  if (method !== 'GET') words.push(`-X ${method}`);
  if (config?.example) words.push(`-H 'content-type: ${config.example.type}' -d '${config.example.body}'`);
  return words.join(' ');
}

/** Answers `GET /` with a curl command for every route that is added after this call, grouped by lesson. */
export function serveIndex(app: FastifyInstance): void {
  const groups = new Map<string, RouteOptions[]>();

  app.get('/', async (request) => {
    const origin = `http://127.0.0.1:${request.socket.localPort ?? 3000}`;
    const sections = [...groups].map(([name, routes]) =>
      [name, ...routes.map((route) => `  ${curlFor(route, origin)}`)].join('\n'),
    );
    return `looplab demo server. In each lesson the faulty route comes before its fixes.\n\n${sections.join('\n\n')}\n`;
  });

  app.addHook('onRoute', (route) => {
    if (route.method === 'HEAD') return;
    const [, name] = route.url.split('/');
    groups.set(name, [...(groups.get(name) ?? []), route]);
  });
}
