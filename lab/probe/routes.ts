import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage } from 'node:http';
import { maskPath } from '../secrets.ts';

const FRAMEWORK = Symbol('looplab.route');

interface KoaContext {
  _matchedRoute?: string | RegExp;
}

interface RoutedRequest extends IncomingMessage {
  [FRAMEWORK]?: string | KoaContext;
  route?: { path?: string | RegExp | string[] };
  baseUrl?: string;
  params?: Record<string, unknown>;
  originalUrl?: string;
}

/** Express leaves its route on the request. Fastify and Koa have to be asked. */
export function watchRouters(): void {
  subscribe('tracing:fastify.request.handler:start', (message) => {
    const { request, route } = message as { request: { raw: RoutedRequest }; route: { url?: string } };
    request.raw[FRAMEWORK] = route.url;
  });
  for (const [file, loaded] of Object.entries(require.cache)) {
    if (!/[\\/]koa[\\/]lib[\\/]application\.js$/.test(file)) continue;
    const prototype = loaded?.exports.prototype;
    const { createContext } = prototype;
    prototype.createContext = function (request: RoutedRequest, response: unknown): KoaContext {
      const context = createContext.call(this, request, response);
      request[FRAMEWORK] = context;
      return context;
    };
  }
}

/** Express keeps only the text that a mounted router matched. Its parameters are put back by their values. */
function mountPattern(baseUrl: string, params: RoutedRequest['params'] = {}): string {
  let pattern = `${baseUrl}/`;
  for (const name in params) pattern = pattern.replace(`/${params[name]}/`, `/:${name}/`);
  return maskPath(pattern.slice(0, -1));
}

/** The pattern that the framework matched, such as "/books/:id". */
export function matchedPattern(request: RoutedRequest): string | undefined {
  const known = request[FRAMEWORK];
  if (typeof known === 'string') return known;
  const pattern = known?._matchedRoute ?? request.route?.path;
  if (pattern === undefined) return undefined;
  if (!request.baseUrl) return String(pattern);
  return mountPattern(request.baseUrl, request.params) + (pattern === '/' ? '' : pattern);
}

/** A load repeats its URL, and masking it each time would cost more than all the rest of timing the request. */
let [lastUrl, lastMasked] = ['/', '/'];

export function patternOf(request: RoutedRequest): string {
  const matched = matchedPattern(request);
  if (matched !== undefined) return matched;
  const url = request.originalUrl ?? request.url ?? '/';
  if (url !== lastUrl) [lastUrl, lastMasked] = [url, maskPath(url)];
  return lastMasked;
}
