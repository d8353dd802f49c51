import type { Culprit, Profile } from '../run/record.ts';
import type { Evidence, StallShare } from './causes/evidence.ts';
import type { Court } from './culprits/blame.ts';
import type { Verdict } from './culprits/casebook.ts';
import type { Code } from './culprits/code.ts';
import { FlameTree } from './culprits/flame.ts';
import { Lineup } from './culprits/lineup.ts';
import type { Suspect } from './culprits/suspect.ts';
import type { ProcessStats } from './process-stats.ts';
import { Tally } from './tally.ts';

/** Culprits become metric labels, so their number is bounded. */
const MAX_LABELS = 20;

/** A stall as it is announced while the trial runs. */
export interface StallNotice {
  /** On the shared clock. */
  at: number;
  durationMs: number;
  /** The system held the process up. */
  excused: boolean;
  unfinished: boolean;
  culprit: Culprit | null;
}

const noShare = (): StallShare => ({ ms: 0, count: 0, longestMs: 0, waitSum: 0 });

/** A process's pool jobs are charged when it ends. Until then they get a lineup of their own, so as not to count twice. */
function pendingPoolBlame(court: Court, running: ProcessStats[]): Lineup {
  const lineup = new Lineup(court.code);
  for (const each of running) each.blamePool({ ...court, lineup });
  return lineup;
}

/** Gathers the verdicts on every process's stalls into the evidence for a diagnosis. */
export class Inquiry {
  readonly court: Court | null;
  readonly #shares = new Map<Suspect | 'gc' | 'unknown', StallShare & { led: number }>();
  readonly #labels = new Set<string>();
  #blockedMs = new Tally<string>();
  #excused = 0;

  /** With no code, no stacks are expected. */
  constructor(code: Code | null) {
    this.court = code && { code, lineup: new Lineup(code), flame: new FlameTree() };
  }

  add({ stall, ownMs, excused, collectorPause, parts }: Verdict): StallNotice {
    const durationMs = stall.end - stall.start;
    const notice = { at: stall.start, durationMs, excused, unfinished: stall.unfinished, culprit: null };
    if (excused) this.#excused++;
    else if (collectorPause || !parts?.winner) this.#share(collectorPause ? 'gc' : 'unknown', ownMs, durationMs, ownMs);
    if (!parts?.winner || !this.court) return notice;

    const { code, lineup } = this.court;
    const culpritOf = (suspect: Suspect): Culprit => lineup.callerOf(suspect).toCulprit(code);
    const leader = parts.winner;
    for (const [suspect, ms] of parts) {
      if (!collectorPause) this.#share(suspect, (ownMs * ms) / parts.total, durationMs, suspect === leader ? ownMs : 0);
      this.#blockedMs.add(this.#label(culpritOf(suspect)), ms);
    }
    return { ...notice, culprit: culpritOf(leader) };
  }

  /** The stalled time by culprit that has become known since the last call. */
  takeBlockedMs(): Record<string, number> {
    const taken = [...this.#blockedMs].map(([label, ms]) => [label, Math.round(ms * 10) / 10]);
    this.#blockedMs = new Tally();
    return Object.fromEntries(taken);
  }

  evidence(running: ProcessStats[]): Pick<Evidence, 'stalls' | 'excusedStalls' | 'culprits' | 'profiled'> {
    const stalls = {
      blocking: noShare(),
      starvation: noShare(),
      saturated: noShare(),
      gc: noShare(),
      unknown: noShare(),
    };
    const led = new Tally<string>();
    for (const [owner, share] of this.#shares) {
      // A suspect's cause is settled only now, on all the evidence against it.
      const cause = typeof owner === 'string' ? owner : (this.court?.lineup.callerOf(owner) ?? owner).cause;
      const total = stalls[cause as keyof typeof stalls];
      total.ms += share.ms;
      total.waitSum += share.waitSum;
      led.add(cause, share.led);
      total.count = Math.max(total.count, share.count, led.of(cause));
      total.longestMs = Math.max(total.longestMs, share.longestMs);
    }
    return {
      stalls,
      excusedStalls: this.#excused,
      culprits: this.court?.lineup.culprits(pendingPoolBlame(this.court, running)) ?? [],
      profiled: this.court !== null,
    };
  }

  profile(): Profile {
    return this.court?.flame.build() ?? [];
  }

  /** A stall may be spread over many calls, none of them long. The one with the largest part answers for `ledMs`, the whole. */
  #share(owner: Suspect | 'gc' | 'unknown', ms: number, stallMs: number, ledMs: number): void {
    const share = this.#shares.get(owner) ?? { ...noShare(), led: 0 };
    this.#shares.set(owner, share);
    share.ms += ms;
    share.count++;
    if (ledMs > 0) share.led++;
    share.longestMs = Math.max(share.longestMs, ms, ledMs);
    share.waitSum += (ms * stallMs) / 2;
  }

  /** With no line number, which may change as evidence comes in. */
  #label({ function: name, file }: Culprit): string {
    const label = `${name} ${file}`.trim();
    if (this.#labels.size < MAX_LABELS) this.#labels.add(label);
    return this.#labels.has(label) ? label : '(other)';
  }
}
