// Runs inside the traced process. It only looks: it queues nothing and opens no handle, so it cannot reorder callbacks.
import { createHook, executionAsyncResource } from 'node:async_hooks';
import type { Place } from './result.ts';

/** Where Node calls back each type of async resource. */
const PLACES: [RegExp, Place][] = [
  [/^TickObject$/, 'nextTick queue'],
  [/^(PROMISE|Microtask)$/, 'promise queue'],
  [/^Timeout$/, 'timers'],
  [/^Immediate$/, 'check'],
  // libuv defers these to its pending phase when they finish at once, and JavaScript cannot see whether it did.
  [/^(WRITE|SHUTDOWN|UDPSEND|TCPCONNECT|PIPECONNECT)WRAP$/, 'poll or pending'],
  [/^(TCP|TCPSERVER|PIPE|PIPESERVER|UDP|TTY|TLS|PROCESS|SIGNAL|FSEVENT|GET(ADDR|NAME)INFOREQ)WRAP$/, 'poll'],
  [/^(FSREQ[A-Z]+|[A-Z0-9]+REQUEST|HTTPINCOMINGMESSAGE|ZLIB|MESSAGEPORT|WORKER)$/, 'poll'],
];

interface Handle {
  hasRef?(): boolean;
  ref(): void;
  unref(): void;
}

const types = new WeakMap<object, string>();
/** The callbacks that have begun and not ended. The loop called the first; the others were called from within it. */
const running: object[] = [];

export function watchCallbacks(): void {
  // A destroy hook would make Node queue immediates of its own.
  createHook({
    init: (_id, type, _trigger, resource) => void types.set(resource, type),
    before: () => void running.push(executionAsyncResource()),
    after: () => void running.pop(),
  }).enable();
}

/** A handle is called back for I/O and, last of all, once libuv has closed it. Only then does it ignore ref(). */
function isClosed(handle: Handle): boolean {
  if (handle.hasRef?.() !== false) return false;
  handle.ref();
  const closed = !handle.hasRef();
  handle.unref();
  return closed;
}

function callStack(): NodeJS.CallSite[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_, frames) => frames;
  Error.stackTraceLimit = Number.POSITIVE_INFINITY;
  const frames = new Error().stack as unknown as NodeJS.CallSite[];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return frames;
}

/** Node's start-up code calls a CommonJS script, but only awaits the job that evaluates an ES module. */
function inMainScript(frames: NodeJS.CallSite[]): boolean {
  const from = (file: string): NodeJS.CallSite[] =>
    frames.filter((frame) => frame.getFileName() === `node:internal/modules/${file}`);
  const starters = from('run_main');
  return starters.length > 0 && [...starters, ...from('esm/module_job')].some((frame) => !frame.isAsync());
}

export function currentPlace(): Place {
  const [resource] = running;
  const type = (resource && types.get(resource)) ?? '';
  const place = PLACES.find(([pattern]) => pattern.test(type))?.[1];
  if (place === 'poll' && isClosed(resource as Handle)) return 'close';
  if (place && place !== 'promise queue') return place;
  const frames = callStack();
  if (inMainScript(frames)) return 'main script';
  const emitted = frames.some((frame) => frame.getTypeName() === 'process' && frame.getFunctionName() === 'emit');
  return place ?? (emitted ? 'process event' : 'unknown');
}
