import type { ProfileChunk, RawFrame } from '../../probe/protocol.ts';

export type Owner = { kind: 'user' | 'node' | 'builtin' } | { kind: 'library'; name: string };

/** A frame after source maps. V8's own samples know only the function, so theirs have no `line`. */
export interface CodeFrame {
  function: string;
  /** As shown to the user. */
  file: string;
  line: number | null;
  startLine: number;
  owner: Owner;
}

export type Position = Omit<RawFrame, 'line' | 'column'> & Partial<RawFrame>;

/** The service's source code. The run supplies it, since analysis reads no files. */
export interface Code {
  resolve(frame: Position): CodeFrame;
  /** The source line behind a whole generated line, or null where it stands for several, as under tsx. */
  resolveLine(file: string, line: number): number | null;
  /** The lines of a file named in a CodeFrame, or none if it cannot be read. */
  lines(file: string): string[];
}

/** One of V8's samples. */
export interface Tick {
  at: number;
  /** Innermost first. Empty in the collector, and wherever V8 could not walk the stack. */
  frames: CodeFrame[];
  inCollector: boolean;
  /** The lines of the innermost frame that this sample may have hit, each with its chance. */
  hotLines: [number, number][];
}

export const ANONYMOUS = '(anonymous)';
const NO_CODE = new Set(['(root)', '(program)', '(idle)', '(garbage collector)']);

export const PROBE_FILE = 'looplab probe';
/** Node's part in calling the probe. */
const HOOKS = /^node:(internal\/(async|promise)_hooks|diagnostics_channel)$/;

/** A stack as it was before the probe stepped in. It is empty where the probe ran by itself, as in a heartbeat. */
export function withoutProbe(frames: CodeFrame[]): CodeFrame[] {
  const probeAt = frames.findLastIndex(({ file }) => file === PROBE_FILE);
  const rest = frames.slice(probeAt + 1);
  if (probeAt !== -1 && rest.every(({ owner }) => owner.kind === 'node' || owner.kind === 'builtin')) return [];
  const first = rest.findIndex(({ file }) => !HOOKS.test(file) && (probeAt === -1 || file !== ''));
  return first > 0 ? rest.slice(first) : rest;
}

export const isUser = (frame: CodeFrame): boolean => frame.owner.kind === 'user';

export function sameFunction(a: CodeFrame, b: CodeFrame): boolean {
  return a.file === b.file && a.startLine === b.startLine;
}

/** V8 gives `Store.read`, `exports.read` or `read` for one function, depending on how it is asked. */
export function bareName({ function: name }: CodeFrame): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

export function ticksOf({ nodes, samples, timeDeltas, startAt }: ProfileChunk, code: Code): Tick[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const parents = new Map(nodes.flatMap(({ id, children = [] }) => children.map((child) => [child, id])));
  const stacks = new Map<number, CodeFrame[]>();

  function stackOf(id: number | undefined): CodeFrame[] {
    const node = byId.get(id ?? -1);
    if (!node || NO_CODE.has(node.callFrame.functionName)) return [];
    const { functionName, url, lineNumber, columnNumber } = node.callFrame;
    const frame = { function: functionName, file: url, startLine: lineNumber + 1, startColumn: columnNumber };
    const stack = stacks.get(node.id) ?? [code.resolve(frame), ...stackOf(parents.get(node.id))];
    stacks.set(node.id, stack);
    return stack;
  }

  let at = startAt;
  return samples.map((id, i) => {
    at += timeDeltas[i] / 1000;
    const { callFrame, positionTicks = [] } = byId.get(id) as ProfileChunk['nodes'][number];
    const frames = withoutProbe(stackOf(id));
    const total = positionTicks.reduce((count, { ticks }) => count + ticks, 0);
    const hotLines = positionTicks.flatMap(({ line, ticks }): [number, number][] => {
      const resolved =
        frames.length > 0 && frames[0] === stackOf(id)[0] && isUser(frames[0])
          ? code.resolveLine(callFrame.url, line)
          : null;
      return resolved === null ? [] : [[resolved, ticks / total]];
    });
    return { at, frames, inCollector: callFrame.functionName === '(garbage collector)', hotLines };
  });
}
