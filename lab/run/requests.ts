import { UsageError } from '../errors.ts';
import type { HttpRequest, StreamSpec } from '../load/protocol.ts';
import { withoutQuery } from '../secrets.ts';
import { LIMITS, type LoadInput, type RequestInput, type Scenario, type Variant } from './scenario.ts';

const DEFAULT_CONNECTIONS = 8;
const DEFAULT_BYSTANDER_RATE = 100;
/** The generators frame each request and manage the connection, whatever was pasted from a browser. */
const MANAGED_HEADERS = new Set([
  'content-length',
  'transfer-encoding',
  'connection',
  'keep-alive',
  'upgrade',
  'expect',
]);

const bodies = new WeakMap<object, string | Uint8Array>();

/** Variants share their input, so a body's function is called once. */
function bytesOf(body: RequestInput['body']): Uint8Array | null {
  if (typeof body === 'function' && !bodies.has(body)) bodies.set(body, body());
  const value = typeof body === 'function' ? bodies.get(body) : body;
  if (body === undefined) return null;
  if (typeof value !== 'string' && !(value instanceof Uint8Array)) {
    throw new UsageError("A body's function must return a string or bytes.");
  }
  if (Buffer.byteLength(value) > LIMITS.bodyBytes) throw new UsageError('A body may be at most 256 MB.');
  return typeof value === 'string' ? new TextEncoder().encode(value) : value;
}

function isJson(body: Uint8Array): boolean {
  return /^\s*[[{]/.test(new TextDecoder().decode(body.subarray(0, 256)));
}

function toRequest({ path, method, headers = {}, body, weight = 1 }: RequestInput & { weight?: number }): HttpRequest {
  const bytes = bytesOf(body);
  const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
  const { pathname, search } = new URL(`http://localhost${path}`);
  return {
    method: method ?? (bytes ? 'POST' : 'GET'),
    path: pathname + search,
    headers: {
      ...(bytes && { 'content-type': isJson(bytes) ? 'application/json' : 'text/plain' }),
      ...Object.fromEntries(named.filter(([name]) => !MANAGED_HEADERS.has(name))),
    },
    body: bytes,
    weight,
  };
}

/** Lays one load over another. A rate replaces connections, a path replaces a mix, and the other way round. */
export function overlayLoad(base: LoadInput = {}, over: LoadInput = {}): LoadInput {
  const given: LoadInput = Object.fromEntries(Object.entries(over).filter(([, value]) => value !== undefined));
  const paced = (given.rate ?? given.connections) ? { rate: undefined, connections: undefined } : {};
  const aimed = (given.path ?? given.requests) ? { path: undefined, requests: undefined } : {};
  return { ...base, ...paced, ...aimed, ...given, headers: { ...base.headers, ...given.headers } };
}

export function loadOf(scenario: Scenario, variant: Variant): StreamSpec {
  const {
    path,
    requests,
    connections = DEFAULT_CONNECTIONS,
    rate,
    ...shared
  } = overlayLoad(scenario.load, variant.load);
  const mix = requests ?? (path === undefined ? null : [{ path }]);
  if (!mix)
    throw new UsageError(`Variant "${variant.name}" has nothing to load. Give it a load with a path, or use --path.`);
  const all = mix.map((each: RequestInput) =>
    toRequest({ ...shared, ...each, headers: { ...shared.headers, ...each.headers } }),
  );
  return rate === undefined ? { requests: all, connections } : { requests: all, rate };
}

export function bystanderOf({ bystander }: Scenario): (StreamSpec & { rate: number }) | null {
  return bystander ? { requests: [toRequest(bystander)], rate: bystander.rate ?? DEFAULT_BYSTANDER_RATE } : null;
}

/** A request as it may be recorded. */
export function describeRequest({ method, path }: HttpRequest): string {
  return `${method} ${withoutQuery(path)}`;
}
