import type { Activity } from '../../probe/protocol.ts';
import type { Culprit, Frame } from '../../run/record.ts';
import { rounded } from '../histogram.ts';
import { Tally } from '../tally.ts';
import { bodyOf, builtinOn, findCallLine } from './call-line.ts';
import { bareName, type Code, type CodeFrame, isUser } from './code.ts';
import { type Place, viaOf } from './place.ts';

const STACK_DEPTH = 8;
const SOURCE_CHARS = 200;

const mentions = (source: string, name: string): boolean =>
  source.split(/[^\w$]+/).includes(name.split('.').at(-1) as string);

/** One function and what it called, with all the evidence against it. */
export class Suspect {
  ms = 0;
  /** Time in which V8 served no interrupt: a native call. */
  nativeMs = 0;
  /** Lines, from the most trusted source to the least. */
  readonly sampledLines = new Tally<number>();
  readonly interruptedLines = new Tally<number>();
  readonly returnedTo = new Tally<number>();
  readonly builtins = new Tally<string>();
  readonly knownRoutes = new Tally<string | null>();
  readonly guessedRoutes = new Tally<string | null>();
  readonly activities = new Tally<Activity>();
  /** In a chain of microtasks, the lines that queued the next one. */
  readonly #keepers = new Tally<number | null>();
  readonly #keeperPlaces = new Map<number | null, Place>();
  place: Place;
  readonly via: string | null;
  /** The innermost library on its stacks. */
  readonly library: string | null;
  readonly fixedCause: 'gc' | 'threadpool' | null;

  constructor(place: Place, via: string | null, library: string | null, fixedCause: Suspect['fixedCause']) {
    this.place = place;
    this.via = via;
    this.library = library;
    this.fixedCause = fixedCause;
  }

  get cause(): Culprit['cause'] {
    if (this.fixedCause) return this.fixedCause;
    const { activities } = this;
    if (activities.of('long') >= activities.total / 2) return 'blocking';
    return activities.of('chain') >= activities.of('short') ? 'starvation' : 'saturated';
  }

  addKeeper(place: Place, ms: number): void {
    this.#keepers.add(place.frame.line, ms);
    this.#keeperPlaces.set(place.frame.line, place);
  }

  toCulprit(code: Code): Culprit {
    const { cause } = this;
    const keeper = cause === 'starvation' ? this.#keeperPlaces.get(this.#keepers.winner ?? null) : undefined;
    const { frame, named, callee, stack } = keeper ?? this.place;
    const lines = code.lines(frame.file);
    const line = keeper ? frame.line : this.#line(lines);
    const source = (line !== null && lines[line - 1]?.trim().slice(0, SOURCE_CHARS)) || null;
    const shown = (each: CodeFrame): Frame => ({
      function: each.function,
      file: each.file,
      line: each === frame ? line : (each.line ?? (each.startLine || null)),
    });
    return {
      cause,
      function: named.function,
      file: frame.file,
      line,
      route: (this.knownRoutes.size > 0 ? this.knownRoutes : this.guessedRoutes).winner ?? null,
      blockedMs: rounded(this.ms),
      via: keeper ? (viaOf(callee) ?? callee?.function ?? 'await') : (this.#called(source) ?? this.#builtin(source)),
      source,
      stack: stack
        .filter((each, i) => i === 0 || each.owner.kind !== 'node')
        .slice(0, STACK_DEPTH)
        .map(shown),
    };
  }

  #line(lines: string[]): number | null {
    const { frame, callee } = this.place;
    const mostlyNative = this.nativeMs > this.ms / 2;
    // V8 gives inlined code the line that it has in its own file, which means nothing in this one.
    const body = new Set(bodyOf(lines, frame.startLine));
    const sampled = new Tally([...this.sampledLines].filter(([line]) => lines.length === 0 || body.has(line)));
    if (sampled.total > this.ms / 3) return sampled.winner ?? null;
    if (this.interruptedLines.size > 0 && (this.via !== null || !mostlyNative))
      return this.interruptedLines.winner ?? null;
    const name = this.via !== null && callee ? bareName(callee) : (this.builtins.winner ?? null);
    const found = isUser(frame) ? findCallLine(lines, frame.startLine, name, this.returnedTo.winner) : null;
    return found ?? this.interruptedLines.winner ?? sampled.winner ?? (frame.startLine || null);
  }

  /**
   * The call by the name that the line uses. V8 knows many by another: Node makes gzipSync from a template called
   * syncBufferWrapper, and libraries ship minified.
   */
  #called(source: string | null): string | null {
    const {
      via,
      place: { callee },
    } = this;
    if (via === null || !callee || this.fixedCause || source === null || mentions(source, callee.function)) return via;
    if (callee.owner.kind === 'library') return callee.owner.name;
    return /\w+Sync\b/.exec(source)?.[0] ?? via;
  }

  #builtin(source: string | null): string | null {
    const { winner } = this.builtins;
    // An interrupt that waited for one built-in is often served in the next, which is on another line.
    const onLine = winner === 'RegExp' || (winner !== undefined && mentions(source ?? '', winner));
    if (onLine && this.builtins.of(winner) > this.ms / 3) return winner;
    return source && builtinOn(source, this.nativeMs > this.ms / 3);
  }
}
