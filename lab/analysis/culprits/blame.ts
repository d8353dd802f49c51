// Charges one stall's time to suspects. V8's samples are unbiased and see into native calls, so they share out the
// time. Interrupts know exact lines, the route and the async caller, so each sample borrows those from a witness.
import type { StackSample } from '../../probe/protocol.ts';
import { sum } from '../span.ts';
import { Tally } from '../tally.ts';
import { bareName, type Code, type CodeFrame, isUser, sameFunction, type Tick } from './code.ts';
import type { FlameTree } from './flame.ts';
import type { Lineup } from './lineup.ts';
import { innermostLibrary, type Place, placeOf, viaOf } from './place.ts';
import type { Suspect } from './suspect.ts';

/** An interrupt served later than this waited for a native call or the collector. */
const LATE_INTERRUPT_MS = 4;

export interface Witness extends Omit<StackSample, 'frames' | 'origin'> {
  frames: CodeFrame[];
  origin: CodeFrame[];
}

export interface Court {
  code: Code;
  lineup: Lineup;
  flame: FlameTree;
}

export interface StallEvidence {
  /** The time to share out. */
  ms: number;
  /** The stall was a collector pause, more than anything else. */
  collectorPause: boolean;
  ticks: Tick[];
  witnesses: Witness[];
}

const COLLECTOR: CodeFrame = {
  function: '(garbage collector)',
  file: '',
  line: null,
  startLine: 0,
  owner: { kind: 'builtin' },
};
const isLate = ({ askedAt, at }: Witness): boolean => at - askedAt > LATE_INTERRUPT_MS;

/** Whether a sample and an interrupt caught the same work. */
function agree(frames: CodeFrame[], witness: Witness): boolean {
  const mine = frames.find(isUser);
  if (mine) return witness.frames.some((frame) => sameFunction(frame, mine));
  return innermostLibrary(frames) === innermostLibrary(witness.frames);
}

/** For a stack with none of the user's code: the function that awaits it, or else the one that scheduled it. */
function asyncCaller(frames: CodeFrame[], witness: Witness | undefined, code: Code): Place | null {
  const library = innermostLibrary(frames);
  for (const stack of [witness?.frames ?? [], witness?.origin ?? []]) {
    const place = placeOf(stack, code);
    if (place?.callee && (library === null || innermostLibrary(stack.slice(0, stack.indexOf(place.frame)))))
      return place;
  }
  return null;
}

function ownerlessPlace(frames: CodeFrame[]): Place {
  const index = Math.max(
    frames.findIndex(({ owner }) => owner.kind === 'library'),
    0,
  );
  return {
    frame: frames[index],
    named: frames[index],
    callee: frames[index - 1] ?? null,
    stack: frames.slice(Math.max(index - 1, 0)),
  };
}

function noteLine(suspect: Suspect, place: Place, witness: Witness, ms: number): void {
  const index = witness.frames.findIndex((frame) => sameFunction(frame, place.frame));
  const line = witness.frames[index]?.line;
  if (!line) return;
  const callee = witness.frames[index - 1] ?? null;
  const sameCall =
    place.callee && viaOf(place.callee) ? viaOf(callee) === viaOf(place.callee) : !isLate(witness) && !callee?.file;
  if (!sameCall) {
    if (isLate(witness)) suspect.returnedTo.add(line, ms);
    return;
  }
  suspect.interruptedLines.add(line, ms);
  // Only an interrupt has the callers' exact lines.
  const frame = witness.frames[index];
  if (suspect.interruptedLines.winner === line) {
    suspect.place = {
      ...place,
      frame,
      stack: [...(place.callee ? [place.callee] : []), ...witness.frames.slice(index)],
    };
  }
  if (callee?.owner.kind === 'builtin' && !place.callee) suspect.builtins.add(callee.function, ms);
}

/**
 * The stack for a sample that has none, as in the collector: that of the nearest one that has. A late interrupt is the
 * last resort, since it shows whatever came after the costly call.
 */
function borrowedFrames({ at }: Tick, { ticks, witnesses }: StallEvidence): CodeFrame[] {
  let nearest: { at: number; frames: CodeFrame[] } | undefined;
  for (const each of [...ticks, ...witnesses.filter((witness) => !isLate(witness))]) {
    if (Math.abs(each.at - at) < Math.abs((nearest?.at ?? Number.POSITIVE_INFINITY) - at) && each.frames.length > 0)
      nearest = each;
  }
  return (nearest ?? witnesses.find((witness) => witness.at >= at) ?? witnesses.at(-1))?.frames ?? [];
}

/**
 * V8 may file a sample under the function that the costly one was inlined into. An interrupt undoes inlining, so its
 * stack is taken where it runs deeper into the user's code from the very line that the sample hit.
 */
function inlinedFrames({ frames: [top], hotLines }: Tick, witness: Witness | undefined): CodeFrame[] | null {
  if (!top || !isUser(top) || !witness || isLate(witness)) return null;
  const inner = witness.frames.slice(0, witness.frames.findIndex((frame) => sameFunction(frame, top)) + 1);
  if (inner.filter(isUser).length < 2) return null;
  const hit = hotLines.filter(([line]) => inner.some((frame) => isUser(frame) && frame.line === line));
  return sum(hit.map(([, share]) => share)) > 0.5 ? witness.frames : null;
}

function charge(tick: Tick, ms: number, evidence: StallEvidence, court: Court): Suspect | null {
  const { witnesses, collectorPause } = evidence;
  const distance = ({ askedAt, at }: Witness): number => Math.max(askedAt - tick.at, tick.at - at, 0);
  const nearest = witnesses.toSorted((a, b) => distance(a) - distance(b)).slice(0, 8);
  const waiting = nearest.find((each) => isLate(each) && distance(each) === 0);
  const frames =
    tick.frames.length > 0 ? (inlinedFrames(tick, nearest[0]) ?? tick.frames) : borrowedFrames(tick, evidence);
  court.flame.add(tick.inCollector ? [COLLECTOR, ...frames] : frames, ms);
  if (frames.length === 0) return null;

  const witness = waiting ?? nearest.find((each) => agree(frames, each));
  const direct = placeOf(frames, court.code);
  const place = direct ?? asyncCaller(frames, witness, court.code) ?? ownerlessPlace(frames);
  const library = innermostLibrary(direct ? frames.slice(0, frames.indexOf(direct.frame)) : frames);
  const via = isUser(place.frame) ? viaOf(place.callee) : library;
  const suspect = court.lineup.suspect(place, via, library, collectorPause ? 'gc' : null);

  suspect.ms += ms;
  if (waiting && !tick.inCollector) suspect.nativeMs += ms;
  if (place.callee?.owner.kind === 'builtin')
    suspect.builtins.add(place.callee.function === 'RegExp' ? 'RegExp' : bareName(place.callee), ms);
  if (place.frame === tick.frames[0])
    for (const [line, share] of tick.hotLines) suspect.sampledLines.add(line, share * ms);
  if (place.frame.line !== null) suspect.interruptedLines.add(place.frame.line, ms);
  else if (witness) noteLine(suspect, place, witness, ms);

  const context = witness ?? nearest[0];
  if (context) (witness?.routeIsKnown ? suspect.knownRoutes : suspect.guessedRoutes).add(context.route, ms);
  const activity = waiting && waiting.at - waiting.askedAt > 2 * LATE_INTERRUPT_MS ? 'long' : context?.activity;
  if (activity) suspect.activities.add(activity, ms);
  const keeper = activity === 'chain' && placeOf(context.origin, court.code);
  if (keeper) suspect.addKeeper(keeper, ms);
  return suspect;
}

/** Returns each suspect's part of the stall. */
export function blame(evidence: StallEvidence, court: Court): Tally<Suspect> {
  // A loop that never comes back sends no profile, so there the interrupts stand in for V8's samples.
  const ticks =
    evidence.ticks.length > 0
      ? evidence.ticks
      : evidence.witnesses.map(({ at, frames }) => ({ at, frames, inCollector: false, hotLines: [] }));
  const parts = new Tally<Suspect>();
  for (const tick of ticks) {
    const ms = evidence.ms / ticks.length;
    const suspect = charge(tick, ms, evidence, court);
    if (suspect) parts.add(suspect, ms);
  }
  return parts;
}
