import { executionAsyncResource } from 'node:async_hooks';
import { now } from '../clock.ts';
import { captureCallSites, toFrames } from './call-sites.ts';
import { type RawFrame, STACK_HOOK, type StackSample, WORKER_MESSAGE } from './protocol.ts';
import { type Requests, routeOf } from './requests.ts';
import type { Ring } from './ring.ts';
import type { SendSourceMaps } from './source-maps.ts';
import { LONG_MS, type Tracer } from './tracer.ts';

const DEPTH = 100;
/** In a stall this long, the heartbeat that would send source maps may never come. */
const STUCK_MS = 500;

export type Context = Pick<StackSample, 'origin' | 'route' | 'routeIsKnown' | 'activity'>;

const WORKER_MESSAGE_FRAME: RawFrame = {
  function: WORKER_MESSAGE,
  file: '',
  line: 0,
  column: 0,
  startLine: 0,
  startColumn: 0,
};

/** Node rebuilds a worker's message before any JavaScript runs, so the interrupt finds only the first frame after it. */
function isMessageArriving([first, second]: RawFrame[]): boolean {
  return first?.file.startsWith('node:') && !second && executionAsyncResource() instanceof MessagePort;
}

/** What the stack and the requests in flight say by themselves, with no async tracing. */
function untracedContext(frames: RawFrame[], requests: Requests, at: number): Context {
  const runs = (name: string): boolean =>
    frames.some((each) => each.function === name && each.file.startsWith('node:'));
  const { latest } = requests;
  const justStarted = latest !== undefined && at - latest.startedAt < LONG_MS;
  if (latest && runs('parserOnIncoming')) {
    return { origin: [], route: routeOf(latest), routeIsKnown: true, activity: justStarted ? 'short' : 'long' };
  }
  if (runs('listOnTimeout')) {
    const repeats = Boolean((executionAsyncResource() as { _repeat?: number })._repeat);
    return { origin: [], route: null, routeIsKnown: repeats, activity: null };
  }
  const [newest] = requests.inFlight();
  return {
    origin: [],
    route: newest ? routeOf(newest) : null,
    routeIsKnown: false,
    activity: justStarted ? 'short' : null,
  };
}

/** Installs the function that the probe's worker calls, by interrupt, in the middle of whatever blocks this thread. */
export function offerStack(ring: Ring, requests: Requests, tracer: Tracer, sendSourceMaps: SendSourceMaps): void {
  let lastSampleAt = 0;

  function sample(): string {
    const at = now();
    // The first frame is the worker's own one-line script.
    const stack = toFrames(captureCallSites(sample, DEPTH).slice(1));
    const received = isMessageArriving(stack);
    const frames = received ? [WORKER_MESSAGE_FRAME] : stack;
    const untraced = untracedContext(frames, requests, at);
    if (!untraced.routeIsKnown && untraced.activity !== 'short') {
      tracer.noteUnexplained(at - Math.max(lastSampleAt, ring.lastBeat));
    }
    lastSampleAt = at;
    if (at - ring.lastBeat >= STUCK_MS) sendSourceMaps(frames.map((frame) => frame.file));
    const traced = tracer.context(at);
    const context = received || untraced.routeIsKnown || !traced?.routeIsKnown ? { ...traced, ...untraced } : traced;
    return JSON.stringify({
      at,
      frames,
      ...context,
      origin: traced?.origin ?? [],
      activity: traced?.activity ?? untraced.activity,
    });
  }

  Object.defineProperty(process, Symbol.for(STACK_HOOK), { value: sample });
}
