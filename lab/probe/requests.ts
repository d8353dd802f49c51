import { subscribe } from 'node:diagnostics_channel';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { now } from '../clock.ts';
import { EVENT, type Send } from './protocol.ts';
import type { Ring } from './ring.ts';
import { matchedPattern, patternOf, watchRouters } from './routes.ts';

/** Routes become metric labels, so their number is bounded. The rest are counted together. */
const MAX_ROUTES = 30;
const RECENT = 64;
const VISIT = Symbol('looplab.visit');

interface Route {
  id: number;
  label: string;
  method: string;
}

/** One request. It lets go of the request object when the reply is out. */
export interface Visit {
  request: IncomingMessage | null;
  route: Route | null;
  /** What it was first called in a stack or a pool job. */
  reportedAs: string | null;
  startedAt: number;
  endedAt: number;
}

interface Exchange {
  request: IncomingMessage & { [VISIT]?: Visit };
  response: ServerResponse;
}

export function routeOf(visit: Visit): string | null {
  const { request, route } = visit;
  const label = request ? `${request.method} ${patternOf(request)}` : (route?.label ?? null);
  visit.reportedAs ??= label;
  return label;
}

/** Times every request as the server sees it, and remembers the last few. */
export class Requests {
  onStart: ((visit: Visit) => void) | null = null;
  readonly #recent: Visit[] = [];
  readonly #routes = new Map<string, Route[]>();
  readonly #other: Route = { id: 0, label: '(other)', method: '' };
  readonly #send: Send;
  #routeCount = 0;
  #newest = -1;

  constructor(ring: Ring, send: Send) {
    this.#send = send;
    send({ type: 'route', ...this.#other });
    watchRouters();
    subscribe('http.server.request.start', (message) => {
      const { request } = message as Exchange;
      const visit: Visit = { request, route: null, reportedAs: null, startedAt: now(), endedAt: 0 };
      request[VISIT] = visit;
      this.#newest = (this.#newest + 1) % RECENT;
      this.#recent[this.#newest] = visit;
      this.onStart?.(visit);
    });
    subscribe('http.server.response.finish', (message) => {
      const { request, response } = message as Exchange;
      const visit = request[VISIT];
      if (!visit) return;
      visit.endedAt = now();
      visit.route = this.#route(request, response.statusCode);
      if (visit.reportedAs !== null) {
        const route = routeOf(visit) as string;
        if (route !== visit.reportedAs && matchedPattern(request))
          send({ type: 'matched', path: visit.reportedAs, route });
      }
      visit.request = null;
      const routeAndStatus = visit.route.id * 1000 + response.statusCode;
      ring.write(EVENT.request, visit.endedAt, visit.endedAt - visit.startedAt, routeAndStatus);
    });
  }

  get latest(): Visit | undefined {
    return this.#recent[this.#newest];
  }

  /** Newest first. */
  inFlight(): Visit[] {
    return this.#recent
      .filter(({ request }) => request?.socket.destroyed === false)
      .sort((a, b) => b.startedAt - a.startedAt);
  }

  #route(request: IncomingMessage, status: number): Route {
    // Paths that match nothing are whatever strangers type, and must not use up the labels.
    const pattern = status === 404 ? matchedPattern(request) : patternOf(request);
    if (pattern === undefined) return this.#other;
    const method = request.method ?? 'GET';
    const ofPattern = this.#routes.get(pattern) ?? [];
    const known = ofPattern.find((route) => route.method === method);
    if (known || this.#routeCount === MAX_ROUTES) return known ?? this.#other;
    const route = { id: ++this.#routeCount, label: `${method} ${pattern}`, method };
    this.#routes.set(pattern, [...ofPattern, route]);
    this.#send({ type: 'route', ...route });
    return route;
  }
}
