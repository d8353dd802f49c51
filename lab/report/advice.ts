import { WORKER_MESSAGE } from '../probe/protocol.ts';
import type { Cause, Culprit } from '../run/record.ts';

export interface Advice {
  text: string;
  /** The scenario that shows the fix. */
  scenario: string | null;
}

const advice = (scenario: string | null, text: string): Advice => ({ scenario, text });

const BY_CAUSE: Record<Cause, Advice> = {
  blocking: advice('tight-loop', 'Do less work here, split it with setImmediate, or move it to a pool of workers.'),
  starvation: advice('starvation', 'nextTick and promises never let I/O in. Yield with setImmediate every few ms.'),
  threadpool: advice(
    'thread-pool',
    'Limit how many of these jobs run at once, or raise UV_THREADPOOL_SIZE and measure again.',
  ),
  gc: advice(
    null,
    'Pauses grow with the live heap, not with this line, which only set them off. Keep fewer objects alive.',
  ),
  saturated: advice('overload', 'No one callback is slow. Shed load, add processes, or make the top line cheaper.'),
  waiting: advice(
    null,
    'The time is spent outside this loop: a database, another service, a worker, a timer, a lock or a queue.',
  ),
  healthy: advice(null, 'If users see worse, load the route and the input that they use.'),
  unknown: advice(null, 'Run again for longer, with a route that answers.'),
};

/** By what the culprit called. The first match wins. */
const BY_CALL: [Cause, RegExp, Advice][] = [
  [
    'blocking',
    /^(exec|execFile|spawn)Sync$/,
    advice('tight-loop', 'Use the async execFile or spawn, and cache the answer if it changes slowly.'),
  ],
  [
    'blocking',
    /^(pbkdf2|scrypt|hkdf|generate\w+)Sync$/,
    advice('sync-crypto', 'Use the async form, which runs in the thread pool.'),
  ],
  [
    'blocking',
    /^(gzip|gunzip|unzip|deflate|inflate|brotli|zstd)\w*Sync$|^sync\w*Wrapper$/,
    advice('sync-crypto', 'Use the async form or a zlib stream, which run in the thread pool.'),
  ],
  ['blocking', /^\w+Sync$/, advice('sync-file', 'Use the async form or a stream, or do it once at start-up.')],
  [
    'blocking',
    /^JSON\.parse$/,
    advice(
      'json-parse',
      'Limit the size, cache the result, or transfer the bytes to a worker that returns only the answer.',
    ),
  ],
  [
    'blocking',
    /^JSON\.stringify$|^(express|fastify|koa) (json|send)$/,
    advice('json-stringify', 'Write it in pieces, with backpressure, or page the data.'),
  ],
  [
    'blocking',
    /^RegExp|^(String\.)?(test|exec|match|matchAll|replace|search)$/,
    advice('regex', 'Remove nested or overlapping repeats from the pattern, and limit the input.'),
  ],
  ['blocking', /^structuredClone$/, advice('transform', 'Copy only the part that is needed, or share it read-only.')],
  ['threadpool', /^fs\b/, advice('file-burst', 'Limit how many file operations are started at once.')],
  ['threadpool', /^dns/, advice('dns-lookup', 'Keep connections alive, so that each name is looked up once.')],
];

const BACKGROUND = advice(
  'rare-stall',
  'This runs in the background. Split it into steps with setImmediate, or move it to a worker.',
);

const LIBRARY = advice(
  'blocking-library',
  'The library works on the main thread, even if its API is async. Call it in a pool of workers.',
);
const MESSAGE = advice(
  'json-parse',
  'The main thread rebuilds all that a worker sends. Send only the result, or transfer bytes.',
);

export function adviceFor(cause: Cause, culprit?: Culprit): Advice {
  const byCall = BY_CALL.find(([of, call]) => of === cause && call.test(culprit?.via ?? ''))?.[2];
  if (cause !== 'blocking' || !culprit) return byCall ?? BY_CAUSE[cause];
  if (culprit.function === WORKER_MESSAGE) return MESSAGE;
  if (culprit.route === null) return BACKGROUND;
  return byCall ?? (culprit.stack[0]?.file.includes('node_modules/') ? LIBRARY : BY_CAUSE.blocking);
}
