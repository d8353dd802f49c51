// What `looplab order --json` prints.

export const MODULE_SYSTEMS = ['commonjs', 'module'] as const;
export type ModuleSystem = (typeof MODULE_SYSTEMS)[number];

export type Place =
  | 'main script'
  | 'nextTick queue'
  | 'promise queue'
  | 'timers'
  | 'poll'
  | 'poll or pending'
  | 'check'
  | 'close'
  | 'process event'
  | 'unknown';

/** Names the file to which the tracer appends a `Span` per line of JSON. */
export const TRACE_VARIABLE = 'LOOPLAB_ORDER_TRACE';

/** How many milliseconds the tracer adds to every timer. */
export const SLACK_VARIABLE = 'LOOPLAB_ORDER_SLACK';

/** The bytes of output that one write produced, and where it ran. */
export interface Span {
  start: number;
  end: number;
  place: Place;
}

export interface Line {
  text: string;
  /** Null without a trace, and for output that bypassed process.stdout and process.stderr. */
  place: Place | null;
}

export interface Outcome {
  lines: Line[];
  ending: 'exit' | 'signal' | 'timeout' | 'output-limit';
  exitCode: number | null;
  /** The position and message of an uncaught error. */
  error: string | null;
}

export interface Order extends Outcome {
  /** Untraced runs that gave this order. */
  count: number;
  /** Whether a traced run gave exactly these lines, and so supplied their places. */
  traced: boolean;
}

export interface SystemResult {
  system: ModuleSystem;
  /** Why the file cannot run in this system, if so. */
  skipped: string | null;
  runs: number;
  /** The commonest first. */
  orders: Order[];
}

export interface Prediction {
  letters: string;
  /** Runs that printed the predicted order. */
  matches: Record<ModuleSystem, number>;
}

export interface OrderResult {
  name: string;
  node: string;
  libuv: string;
  systems: SystemResult[];
  prediction: Prediction | null;
  lesson: string | null;
}
