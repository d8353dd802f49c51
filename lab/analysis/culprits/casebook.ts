import { type Holdup, type ProfileChunk, STALL_MS, type StackSample } from '../../probe/protocol.ts';
import type { Stall } from '../delay.ts';
import { overlapMs, type Span, sum } from '../span.ts';
import type { Tally } from '../tally.ts';
import { blame, type Court, type Witness } from './blame.ts';
import { type Tick, ticksOf, withoutProbe } from './code.ts';
import type { Suspect } from './suspect.ts';

/** Holdups and collector pauses are reported a little after they end. */
const REPORT_LAG_MS = 12;
/** V8 takes a moment to serve an interrupt and to file a sample. */
const SLACK_MS = 1;

export interface Verdict {
  stall: Stall;
  /** Its time inside the window, less the part for which the system held the process up. */
  ownMs: number;
  /** The system's doing: without the holdup there would have been no stall. */
  excused: boolean;
  collectorPause: boolean;
  parts: Tally<Suspect> | null;
}

/** Holds one process's stalls until the evidence about them is in, then shares out the blame. */
export class Casebook {
  readonly #window: Span;
  readonly #court: Court | null;
  readonly #onVerdict: (verdict: Verdict) => void;
  #stalls: Stall[] = [];
  #ticks: Tick[] = [];
  #witnesses: Witness[] = [];
  #holdups: Holdup[] = [];
  #pauses: Span[] = [];
  #profiledUntil = 0;

  /** With no court, stalls are still told apart from holdups and collector pauses, but no one is blamed. */
  constructor(window: Span, court: Court | null, onVerdict: (verdict: Verdict) => void) {
    this.#window = window;
    this.#court = court;
    this.#onVerdict = onVerdict;
  }

  get settled(): boolean {
    return this.#stalls.length === 0;
  }

  addStall(stall: Stall): void {
    this.#stalls.push(stall);
  }

  addHoldups(holdups: Holdup[]): void {
    this.#holdups.push(...holdups);
  }

  addPause(start: number, durationMs: number): void {
    this.#pauses.push({ start, end: start + durationMs });
  }

  addStack(sample: StackSample): void {
    const code = this.#court?.code;
    if (!code) return;
    // Frames are resolved when first read, since a source map may arrive after the stack that needs it.
    let resolved: Pick<Witness, 'frames' | 'origin'> | undefined;
    const resolve = (): Pick<Witness, 'frames' | 'origin'> =>
      (resolved ??= {
        frames: withoutProbe(sample.frames.map((each) => code.resolve(each))),
        origin: withoutProbe(sample.origin.map((each) => code.resolve(each))),
      });
    this.#witnesses.push({
      ...sample,
      get frames() {
        return resolve().frames;
      },
      get origin() {
        return resolve().origin;
      },
    });
    // A loop stuck for a day must not fill the memory, and its stacks all say the same.
    if (this.#witnesses.length > 2000) this.#witnesses = this.#witnesses.filter((_, i) => i % 2 === 0);
  }

  renameRoute(from: string, to: string): void {
    for (const witness of this.#witnesses) if (witness.route === from) witness.route = to;
  }

  addProfile(chunk: ProfileChunk): void {
    if (this.#court) this.#ticks.push(...ticksOf(chunk, this.#court.code));
    this.#profiledUntil = chunk.completeUntil;
  }

  /** Judges the stalls whose evidence is complete. */
  settle(lastBeat: number): void {
    const completeUntil = Math.min(this.#court ? this.#profiledUntil : lastBeat, lastBeat - REPORT_LAG_MS);
    while (this.#stalls[0]?.end <= completeUntil) this.#judge(this.#stalls.shift() as Stall);
    const keepFrom = (this.#stalls[0]?.start ?? lastBeat) - 100;
    this.#ticks = this.#ticks.filter(({ at }) => at >= keepFrom);
    this.#witnesses = this.#witnesses.filter(({ at }) => at >= keepFrom);
    this.#holdups = this.#holdups.filter(({ at }) => at >= keepFrom).slice(-10_000);
    this.#pauses = this.#pauses.filter(({ end }) => end >= keepFrom);
  }

  /** Judges what is left on the evidence that there is. */
  finish(): void {
    for (const stall of this.#stalls.splice(0)) this.#judge(stall);
  }

  #judge(stall: Stall): void {
    const { start, end } = stall;
    const durationMs = end - start;
    const holdups = this.#holdups.filter(({ since, at }) => at > start + SLACK_MS && since < end);
    const queuedMs = sum(holdups.map(({ at, queuedMs }) => Math.min(queuedMs, at - start)));
    const frozenMs = sum(holdups.map(({ at, frozenMs }) => overlapMs(stall, at - frozenMs, at)));
    const heldMs = Math.min(Math.max(stall.idleMs, queuedMs + frozenMs), durationMs);
    // A stall's length is known to a millisecond or two, so one near the threshold is not excused for that alone.
    const excused = durationMs - heldMs < STALL_MS - 2;
    const ms = overlapMs(this.#window, start, end);
    const longestPauseMs = Math.max(0, ...this.#pauses.map((pause) => overlapMs(pause, start, end)));
    const collectorPause = longestPauseMs >= durationMs / 2;
    const during = ({ at }: { at: number }): boolean => at >= start && at <= end + SLACK_MS;
    const ticks = this.#ticks.filter(during);
    // With no profile, an interrupt that had to wait shows whatever came after the costly call.
    const witnesses = this.#witnesses.filter(
      (each) => during(each) && (ticks.length > 0 || stall.unfinished || each.at - each.askedAt < 5),
    );
    const parts = this.#court && !excused ? blame({ ms, collectorPause, ticks, witnesses }, this.#court) : null;
    this.#onVerdict({ stall, ownMs: excused ? 0 : ms * (1 - heldMs / durationMs), excused, collectorPause, parts });
  }
}
