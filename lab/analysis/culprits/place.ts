import { ANONYMOUS, bareName, type Code, type CodeFrame, isUser } from './code.ts';

/** Where a stack leaves the user's code. */
export interface Place {
  /** The innermost frame of the user's. */
  frame: CodeFrame;
  /** That frame's function or, for an inline callback, the named function that it is written in. */
  named: CodeFrame;
  /** What the frame called, if anything. */
  callee: CodeFrame | null;
  /** From the callee outwards. */
  stack: CodeFrame[];
}

const indentOf = (line: string): number => line.search(/\S/);

/** Judged by indentation, which holds for formatted code in any dialect. */
function encloses(outer: CodeFrame, inner: CodeFrame, code: Code): boolean {
  if (outer.file !== inner.file || outer.startLine > inner.startLine) return false;
  const [head = '', ...body] = code.lines(outer.file).slice(outer.startLine - 1, inner.startLine);
  // The line that closes a long list of parameters is no deeper than the function's first.
  return body.every((line) => !line.trim() || indentOf(line) > indentOf(head) || /^\s*\).*[{>]\s*$/.test(line));
}

export function placeOf(frames: CodeFrame[], code: Code): Place | null {
  const index = frames.findIndex(isUser);
  if (index === -1) return null;
  const frame = frames[index];
  const enclosing = frames
    .slice(index)
    .find((outer) => isUser(outer) && outer.function !== ANONYMOUS && encloses(outer, frame, code));
  return {
    frame,
    named: enclosing ?? frame,
    callee: frames[index - 1] ?? null,
    stack: frames.slice(Math.max(index - 1, 0)),
  };
}

/** The library or Node function behind a callee. Built-ins are left out, as V8's samples show only some of them. */
export function viaOf(callee: CodeFrame | null): string | null {
  if (callee?.owner.kind === 'library') {
    return callee.function === ANONYMOUS ? callee.owner.name : `${callee.owner.name} ${bareName(callee)}`;
  }
  return callee?.owner.kind === 'node' ? bareName(callee) : null;
}

export function innermostLibrary(frames: CodeFrame[]): string | null {
  for (const { owner } of frames) if (owner.kind === 'library') return owner.name;
  return null;
}
