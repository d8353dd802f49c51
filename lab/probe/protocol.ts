// What the probe and the lab agree on. Every time is on the clock of `now()`.

/** Names the lab's private socket. It also marks every process that descends from the target. */
export const SOCKET_VARIABLE = 'LOOPLAB_PROBE';
/** "1" turns on stack sampling and async tracing. */
export const CULPRITS_VARIABLE = 'LOOPLAB_CULPRITS';

/** The shortest timer that Node has. A stall's length is off by at most this much. */
export const BEAT_MS = 1;
/** The period in a rush of requests. A stall that begins in one is off by at most half of this more. */
export const RUSH_BEAT_MS = 5;
/** Shorter gaps are common in healthy services: a young-generation collection, a time slice lost to the system. */
export const STALL_MS = 20;
/** Every stall holds at least one of V8's samples, and sampling this slowly costs next to nothing. */
export const SAMPLE_MS = 15;

/** An event is four numbers: its kind, its time, and the two values named here. */
export const EVENT = {
  /** The loop's total idle time, and the period that the timer had. */
  beat: 0,
  /** The duration, and `route * 1000 + status`. */
  request: 1,
  /** The pause, which starts at the event's time. */
  gc: 2,
  /** Bytes in use. */
  heap: 3,
  /** When the pool job was submitted, and its site. */
  job: 4,
} as const;
export const EVENT_SIZE = 4;

/** A position in the code that V8 runs. Lines count from 1 and columns from 0, as in source maps. */
export interface RawFrame {
  function: string;
  file: string;
  line: number;
  column: number;
  /** Where the function starts. */
  startLine: number;
  startColumn: number;
}

export interface Listening {
  type: 'listening';
  pid: number;
  address: string;
  port: number;
  secure: boolean;
  clustered: boolean;
  node: string;
  libuv: string;
  /** UV_THREADPOOL_SIZE when the process started, and whether the code has changed it since. */
  poolSetting: string | null;
  poolSettingChanged: boolean;
}

/** Time for which the system, not the service, held the process up. */
export interface Holdup {
  /** It lies between these two ticks of the probe's worker. */
  since: number;
  at: number;
  /** The main thread was ready to run but had no core. */
  queuedMs: number;
  /** How late the second tick was. */
  lateMs: number;
  /** The part of that which was no wait for a core: the whole process, or the whole machine, stood still. */
  frozenMs: number;
}

export interface CanaryJob {
  submittedAt: number;
  /** The time for which it stands: the period at which canaries were being sent. */
  periodMs: number;
}

export interface Batch {
  type: 'batch';
  at: number;
  events: Float64Array;
  lostEvents: number;
  canaries: (CanaryJob & { finishedAt: number })[];
  /** Those still in the queue, oldest first. */
  waitingCanaries: CanaryJob[];
  holdups: Holdup[];
  rssBytes: number;
}

/** What was running: one long callback, a chain of microtasks, or one of many short callbacks. */
export type Activity = 'long' | 'chain' | 'short';

/** The main thread's stack and context, taken by interrupting it in a stall. */
export interface StackSample {
  type: 'stack';
  askedAt: number;
  /** V8 serves an interrupt only between pieces of JavaScript, so after a native call this is later than `askedAt`. */
  at: number;
  frames: RawFrame[];
  /** The stack that scheduled the running callback. */
  origin: RawFrame[];
  route: string | null;
  /** False where `route` is a guess from the requests in flight. */
  routeIsKnown: boolean;
  activity: Activity | null;
}

export interface ProfileNode {
  id: number;
  callFrame: { functionName: string; url: string; lineNumber: number; columnNumber: number };
  children?: number[];
  positionTicks?: { line: number; ticks: number }[];
}

/** V8's samples for a period that held a stall. */
export interface ProfileChunk {
  type: 'profile';
  startAt: number;
  /** All samples up to this time have now been sent. */
  completeUntil: number;
  nodes: ProfileNode[];
  samples: number[];
  /** In µs. */
  timeDeltas: number[];
}

export type Message =
  | Listening
  | Batch
  | StackSample
  | ProfileChunk
  | { type: 'route'; id: number; label: string }
  /** A request that was reported by its path, before its router had matched it, has turned out to have this route. */
  | { type: 'matched'; path: string; route: string }
  /** A place that submits pool jobs. It has no frames where the stack was not sampled. */
  | { type: 'site'; id: number; resource: string; route: string | null; frames: RawFrame[] }
  /** A map that a loader such as tsx holds only in memory. */
  | { type: 'source-map'; file: string; map: object };

export type Send = (message: Message) => void;

/** The key on `process` under which the main thread offers its stack to the probe's worker. */
export const STACK_HOOK = 'looplab.stack';

/** Stands in for a function where the time went to rebuilding the objects that a worker sent. */
export const WORKER_MESSAGE = '(message from a worker)';
