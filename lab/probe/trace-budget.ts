import { now } from '../clock.ts';

/** About what the hooks cost for one async resource, and for one stack. */
const RESOURCE_COST_MS = 0.001;
const STACK_COST_MS = 0.02;
/** Tracing may take this much at once, and this share of the time after that. */
const BURST_MS = 300;
const SHARE = 0.02;
/** One hiccup must not turn on tracing in a healthy service: it takes this much, draining at 1% of the time. */
const TROUBLE_MS = 60;
const TROUBLE_DRAIN = 0.01;
/** Long enough to be there for the next of a series of rare stalls. */
const LINGER_MS = 15_000;
const STACKS_PER_WINDOW = 50;
const WINDOW_MS = 500;

/** Decides when async tracing runs and which resources get a stack. */
export class TraceBudget {
  readonly #windows = new Map<string, { endsAt: number; seen: number; expected: number }>();
  #leftMs = BURST_MS;
  #exhausted = false;
  #troubleMs = 0;
  #wantedUntil = 0;

  want(at: number): void {
    this.#wantedUntil = at + LINGER_MS;
  }

  noteUnexplained(at: number, stalledMs: number): void {
    this.#troubleMs = Math.min(this.#troubleMs + stalledMs, TROUBLE_MS);
    if (this.#troubleMs === TROUBLE_MS) this.want(at);
  }

  refill(elapsedMs: number): void {
    this.#leftMs = Math.min(this.#leftMs + elapsedMs * SHARE, BURST_MS);
    this.#troubleMs = Math.max(this.#troubleMs - elapsedMs * TROUBLE_DRAIN, 0);
  }

  allows(at: number): boolean {
    // Flickering on and off would never cover a whole request.
    this.#exhausted = this.#leftMs < (this.#exhausted ? BURST_MS / 3 : 0);
    return at < this.#wantedUntil && !this.#exhausted;
  }

  /** Charges for a new resource. Stacks are drawn at random, so that a busy line and a quiet one keep their shares. */
  maySample(type: string): boolean {
    const at = now();
    let window = this.#windows.get(type);
    if (!window || at >= window.endsAt) {
      window = { endsAt: at + WINDOW_MS, seen: 0, expected: window?.seen ?? 0 };
      this.#windows.set(type, window);
    }
    const sampled = Math.random() * Math.max(++window.seen, window.expected) < STACKS_PER_WINDOW;
    this.#leftMs -= sampled ? STACK_COST_MS : RESOURCE_COST_MS;
    return sampled;
  }
}
