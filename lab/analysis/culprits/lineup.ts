import type { Culprit } from '../../run/record.ts';
import type { Code } from './code.ts';
import { isUser } from './code.ts';
import type { Place } from './place.ts';
import { Suspect } from './suspect.ts';

/** All the suspects of a trial, across its processes. There are no more of them than the service has calls. */
export class Lineup {
  readonly #suspects = new Map<string, Suspect>();
  readonly #code: Code;

  constructor(code: Code) {
    this.#code = code;
  }

  suspect(place: Place, via: string | null, library: string | null, fixedCause: Suspect['fixedCause']): Suspect {
    const { named, frame } = place;
    const where = fixedCause === 'threadpool' ? frame.line : named.startLine;
    const key = isUser(frame) ? `${named.file} ${where} ${via} ${fixedCause}` : `${library ?? via} ${fixedCause}`;
    let suspect = this.#suspects.get(key);
    if (!suspect) {
      suspect = new Suspect(place, via, library, fixedCause);
      this.#suspects.set(key, suspect);
    }
    return suspect;
  }

  /** Library work with no caller on record belongs to the user's line that was seen calling that library. */
  callerOf(suspect: Suspect): Suspect {
    if (isUser(suspect.place.frame) || suspect.library === null) return suspect;
    const callers = [...this.#suspects.values()].filter(
      ({ place, library, fixedCause }) =>
        isUser(place.frame) && library === suspect.library && fixedCause === suspect.fixedCause,
    );
    const [caller] = callers.sort((a, b) => b.ms - a.ms);
    // A framework is on every stack, so a stray sample inside it proves nothing.
    return caller && caller.ms >= suspect.ms / 20 ? caller : suspect;
  }

  /** Heaviest first, with those of `pending` among them. Suspects that turn out to be one line are merged. */
  culprits(pending?: Lineup): Culprit[] {
    const suspects = [...this.#suspects.values(), ...(pending ? pending.#suspects.values() : [])];
    const culprits = new Map<string, Culprit>();
    for (const suspect of suspects.sort((a, b) => b.ms - a.ms)) {
      const found = { ...this.callerOf(suspect).toCulprit(this.#code), blockedMs: 0 };
      const key = `${found.cause} ${found.file} ${found.line} ${found.cause === 'threadpool' ? found.via : ''}`;
      const culprit = culprits.get(key) ?? found;
      culprit.blockedMs = Math.round(culprit.blockedMs + suspect.ms);
      culprits.set(key, culprit);
    }
    return [...culprits.values()].sort((a, b) => b.blockedMs - a.blockedMs);
  }
}
