// What the lab and its generator threads say to each other.

export interface HttpRequest {
  method: string;
  path: string;
  headers: Record<string, string>;
  body: Uint8Array | null;
  weight: number;
}

/** A stream of requests: closed, with a number of connections, or open, at an even rate. */
export type StreamSpec = { requests: HttpRequest[] } & (
  | { connections: number; rate?: never }
  | { rate: number; connections?: never }
);

/** In place of an HTTP status. */
export const RESET = 0;
export const UNFINISHED = -1;

/** A reply is four numbers: when the request was due, when it ended, its status, and how late it was sent. */
export const REPLY_SIZE = 4;

export type Report = (dueAt: number, endedAt: number, status: number, lateMs: number) => void;

export interface Driver {
  start(at: number): void;
  /** Whether every request due before `at` has ended. */
  settledBefore(at: number): boolean;
  /** Reports what is still unanswered as unfinished. */
  stop(): Promise<void>;
}

export interface DriverSetup {
  origin: string;
  spec: StreamSpec;
  timeoutMs: number;
}

export type Command =
  | { type: 'open'; setup: DriverSetup }
  /** The stream runs on past `windowEnd`, until every request due before then has ended or timed out. */
  | { type: 'start'; at: number; windowEnd: number }
  | { type: 'stop' };

export type Notice =
  | { type: 'opened' | 'stopped' }
  | { type: 'refused'; message: string }
  | { type: 'replies'; replies: Float64Array; drained: boolean };

export function isGood(status: number): boolean {
  return status >= 200 && status < 400;
}
