import { EVENT, EVENT_SIZE } from './protocol.ts';

/** Three times what 100,000 requests a second write between two batches. A power of two. */
const CAPACITY = 1 << 15;
const HEADER_BYTES = 24;

/** Events in shared memory: the main thread writes, and the probe's worker reads even while that thread is blocked. */
export class Ring {
  readonly memory: SharedArrayBuffer;
  readonly #written: Int32Array;
  readonly #rush: Int32Array;
  readonly #times: Float64Array;
  readonly #events: Float64Array;
  #position = 0;

  constructor(memory: SharedArrayBuffer = new SharedArrayBuffer(HEADER_BYTES + CAPACITY * EVENT_SIZE * 8)) {
    this.memory = memory;
    this.#written = new Int32Array(memory, 0, 1);
    this.#rush = new Int32Array(memory, 4, 1);
    this.#times = new Float64Array(memory, 8, 2);
    this.#events = new Float64Array(memory, HEADER_BYTES);
  }

  get lastBeat(): number {
    return this.#times[0];
  }

  set lastBeat(at: number) {
    this.#times[0] = at;
  }

  /** When either thread last saw a stall or a wait for the pool during a rush. */
  get lastTrouble(): number {
    return this.#times[1];
  }

  set lastTrouble(at: number) {
    this.#times[1] = at;
  }

  /** Whether the service is answering a rush of requests with no trouble, and the probe should tread lightly. */
  get rush(): boolean {
    return this.#rush[0] === 1;
  }

  set rush(rush: boolean) {
    this.#rush[0] = Number(rush);
  }

  /** Counts up with every event, and wraps. */
  get position(): number {
    return this.#position;
  }

  write(kind: number, at: number, first: number, second: number): void {
    const slot = (this.#position & (CAPACITY - 1)) * EVENT_SIZE;
    this.#events[slot] = kind;
    this.#events[slot + 1] = at;
    this.#events[slot + 2] = first;
    this.#events[slot + 3] = second;
    this.#position = (this.#position + 1) | 0;
    // In a rush, a beat a few milliseconds later publishes the requests with it.
    if (kind !== EVENT.request || !this.rush) Atomics.store(this.#written, 0, this.#position);
  }

  /** The events since the last read, and how many were overwritten unread. */
  read(): { events: Float64Array; lost: number } {
    const written = Atomics.load(this.#written, 0);
    const unread = (written - this.#position) | 0;
    // The writer may be on its way into the oldest slots of a full ring.
    const count = Math.min(unread, CAPACITY - 1024);
    const events = new Float64Array(count * EVENT_SIZE);
    const start = ((written - count) & (CAPACITY - 1)) * EVENT_SIZE;
    const head = this.#events.subarray(start, start + events.length);
    events.set(head);
    events.set(this.#events.subarray(0, events.length - head.length), head.length);
    this.#position = written;
    return { events, lost: unread - count };
  }
}
