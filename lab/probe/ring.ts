import { EVENT_SIZE } from './protocol.ts';

/** Six times what 100,000 requests a second write between two batches. A power of two. */
const CAPACITY = 1 << 15;
const HEADER_BYTES = 16;

/** Events in shared memory: the main thread writes, and the probe's worker reads even while that thread is blocked. */
export class Ring {
  readonly memory: SharedArrayBuffer;
  readonly #written: Int32Array;
  readonly #lastBeat: Float64Array;
  readonly #events: Float64Array;
  #position = 0;

  constructor(memory: SharedArrayBuffer = new SharedArrayBuffer(HEADER_BYTES + CAPACITY * EVENT_SIZE * 8)) {
    this.memory = memory;
    this.#written = new Int32Array(memory, 0, 1);
    this.#lastBeat = new Float64Array(memory, 8, 1);
    this.#events = new Float64Array(memory, HEADER_BYTES);
  }

  get lastBeat(): number {
    return this.#lastBeat[0];
  }

  set lastBeat(at: number) {
    this.#lastBeat[0] = at;
  }

  write(kind: number, at: number, first: number, second: number): void {
    const slot = (this.#position & (CAPACITY - 1)) * EVENT_SIZE;
    this.#events[slot] = kind;
    this.#events[slot + 1] = at;
    this.#events[slot + 2] = first;
    this.#events[slot + 3] = second;
    this.#position = (this.#position + 1) | 0;
    Atomics.store(this.#written, 0, this.#position);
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
