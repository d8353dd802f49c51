import type { Span } from './span.ts';
import { BUCKET_MS } from './timeline.ts';

/** Per-bucket state that is filled as samples come and taken in order. What comes too late goes to the next bucket. */
export class Buckets<State> {
  readonly #open = new Map<number, State>();
  readonly #window: Span;
  readonly #create: () => State;
  #next = 0;

  constructor(window: Span, create: () => State) {
    this.#window = window;
    this.#create = create;
  }

  /** Whatever ends after the window counts in its last bucket. */
  at(time: number): State {
    const { start, end } = this.#window;
    const index = Math.max(Math.floor((Math.min(time, end - 0.001) - start) / BUCKET_MS), this.#next);
    let state = this.#open.get(index);
    if (!state) {
      state = this.#create();
      this.#open.set(index, state);
    }
    return state;
  }

  take(bucket: Span): State {
    const index = Math.round((bucket.start - this.#window.start) / BUCKET_MS);
    const state = this.#open.get(index) ?? this.#create();
    this.#open.delete(index);
    this.#next = index + 1;
    return state;
  }
}
