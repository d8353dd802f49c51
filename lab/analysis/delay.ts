import { BEAT_MS, STALL_MS } from '../probe/protocol.ts';
import type { Loop, Slice } from '../run/record.ts';
import { COARSE, Histogram, rounded } from './histogram.ts';
import { overlapMs, type Span } from './span.ts';

const MICROSECONDS = 1000;
/** A day of stalls must fit in memory and in a report. Past this, the record keeps the longest. */
const MAX_STALLS = 10_000;

/** The time between two heartbeats. */
interface Gap extends Span {
  idleMs: number;
  /** What the timer was set to. */
  periodMs: number;
}

export interface Stall extends Span {
  /** Time spent waiting for events, well past the timer: the process was held up, and none of its code ran. */
  idleMs: number;
  unfinished: boolean;
}

/**
 * When the loop stopped taking callbacks. The timer's own period is no delay, and neither is a second one spent idle,
 * since libuv rounds timers to whole milliseconds.
 */
function blockedFrom({ start, end, idleMs, periodMs }: Gap): number {
  return Math.min(start + Math.min(Math.max(idleMs, periodMs), periodMs + BEAT_MS), end);
}

/**
 * Adds the time before the timer was due. Its first millisecond counts as no delay. A longer period hides what went on
 * in the rest, but the timer's lateness is a fair sample of the delay, and stands for it.
 */
function addPeriod(delay: Histogram, span: Span, gap: Gap, weightPerMs: number): void {
  const from = blockedFrom(gap);
  const hiddenFrom = Math.max(from - (gap.periodMs - BEAT_MS), gap.start);
  delay.add(0, overlapMs(span, gap.start, hiddenFrom) * weightPerMs);
  const hiddenMs = overlapMs(span, hiddenFrom, from);
  if (hiddenMs > 0) delay.add(Math.min(gap.end - from, span.end - hiddenFrom), hiddenMs * weightPerMs);
}

/**
 * Turns one process's heartbeats into loop delay, utilization and stalls. Delay is weighted by time: each moment of
 * the window counts once, with how long a callback that became ready at that moment had to wait.
 */
export class LoopDelay {
  readonly #window: Span;
  readonly #onStall: (stall: Stall) => void;
  readonly #delay = new Histogram();
  /** Gaps that no slice has covered yet. */
  #gaps: Gap[] = [];
  #stalls: Loop['stalls'] = [];
  #stallCount = 0;
  #stalledMs = 0;
  #busyMs = 0;
  #seenMs = 0;
  #idleTotalMs = 0;
  #periodMs = BEAT_MS;
  lastBeat: number | null = null;

  constructor(window: Span, onStall: (stall: Stall) => void) {
    this.#window = window;
    this.#onStall = onStall;
  }

  beat(at: number, idleTotalMs: number, periodMs: number = BEAT_MS): void {
    if (this.lastBeat !== null)
      this.#close({ start: this.lastBeat, end: at, idleMs: idleTotalMs - this.#idleTotalMs, periodMs }, false);
    this.lastBeat = at;
    this.#idleTotalMs = idleTotalMs;
    this.#periodMs = periodMs;
  }

  /** Ends the measurement. A stall that is still going on enters at its age. */
  finish(knownUntil: number): void {
    for (const gap of this.#openGap(knownUntil)) this.#close(gap, true);
    this.lastBeat = null;
  }

  /**
   * The figures for one bucket. Its stalls count at the age that they had reached, which needs no knowledge of their
   * end, and over a whole stall gives the same distribution as the wait.
   */
  slice(bucket: Span, knownUntil: number): Pick<Slice, 'loopDelay' | 'utilization'> {
    const delay = new Histogram(COARSE);
    let [seenMs, busyMs] = [0, 0];
    for (const gap of [...this.#gaps, ...this.#openGap(knownUntil)]) {
      if (gap.start >= bucket.end) break;
      const from = blockedFrom(gap);
      seenMs += overlapMs(bucket, gap.start, gap.end);
      busyMs += overlapMs(bucket, gap.start + gap.idleMs, gap.end);
      addPeriod(delay, bucket, gap, MICROSECONDS);
      delay.addRange(Math.max(bucket.start - from, 0), Math.min(bucket.end, gap.end) - from, MICROSECONDS);
    }
    this.#gaps = this.#gaps.filter((gap) => gap.end > bucket.end);
    return { loopDelay: delay.pack(), utilization: seenMs > 0 ? rounded(busyMs / seenMs) : null };
  }

  summary(): Loop {
    const share = (ms: number): number | null => (this.#seenMs > 0 ? rounded(ms / this.#seenMs) : null);
    this.#keepLongest();
    return {
      delayMs: this.#delay.percentiles(),
      utilization: share(this.#busyMs),
      stalledShare: share(this.#stalledMs),
      stalls: this.#stalls.toSorted((a, b) => a.atMs - b.atMs),
      stallCount: this.#stallCount,
    };
  }

  #openGap(knownUntil: number): Gap[] {
    if (this.lastBeat === null || knownUntil <= this.lastBeat) return [];
    const idleMs = Math.min(knownUntil - this.lastBeat, BEAT_MS);
    return [{ start: this.lastBeat, end: knownUntil, idleMs, periodMs: this.#periodMs }];
  }

  #close(gap: Gap, unfinished: boolean): void {
    const window = this.#window;
    const seenMs = overlapMs(window, gap.start, gap.end);
    if (seenMs === 0) return;
    const from = blockedFrom(gap);
    this.#gaps.push(gap);
    this.#seenMs += seenMs;
    this.#busyMs += overlapMs(window, gap.start + gap.idleMs, gap.end);
    addPeriod(this.#delay, window, gap, 1);
    this.#delay.addRange(Math.max(gap.end - window.end, 0), gap.end - Math.max(from, window.start), 1);
    const unseenMs = (gap.periodMs - BEAT_MS) / 2;
    if (gap.end - gap.start - unseenMs < STALL_MS) return;

    // The block began somewhere within the timer's period, and not before the loop left its idle wait.
    const start = gap.start + Math.max(Math.min(gap.idleMs, gap.periodMs + BEAT_MS), unseenMs);
    if (start >= window.end) return;
    this.#stallCount++;
    this.#stalledMs += overlapMs(window, start, gap.end);
    const stall = { atMs: rounded(start - window.start), durationMs: rounded(gap.end - start) };
    if (this.#stalls.push(unfinished ? { ...stall, unfinished } : stall) >= 2 * MAX_STALLS) this.#keepLongest();
    this.#onStall({ start, end: gap.end, idleMs: Math.max(gap.start + gap.idleMs - start, 0), unfinished });
  }

  #keepLongest(): void {
    this.#stalls = this.#stalls.sort((a, b) => b.durationMs - a.durationMs).slice(0, MAX_STALLS);
  }
}
