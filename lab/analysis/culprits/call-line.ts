// The last resort for a line. V8 cannot be interrupted inside a native call, and its samples name the calling function
// but not the line, so the line is looked up in that function's text.

/** Built-ins that can run long without serving an interrupt or showing as a frame. The first kind is the likelier. */
const SILENT_BUILTINS = [
  /\b(JSON\.(?:parse|stringify)|structuredClone)\(/,
  /\.(sort|toSorted|split|join|replace|replaceAll|match|matchAll|test|exec|indexOf|includes|splice|shift|unshift|concat|flat|repeat|fill|normalize)\(/,
];

/** The built-in that a costly line calls. The less likely kind counts only where the time was seen to be native. */
export function builtinOn(line: string, native: boolean): string | null {
  const patterns = native ? SILENT_BUILTINS : SILENT_BUILTINS.slice(0, 1);
  return patterns.map((pattern) => pattern.exec(line)?.[1]).find(Boolean) ?? null;
}

/** The numbers of the lines of the function that starts at `startLine`, judged by indentation. */
export function bodyOf(lines: string[], startLine: number): number[] {
  const depth = (lines[startLine - 1] ?? '').search(/\S/);
  const body = [startLine];
  for (let line = startLine + 1; line <= lines.length; line++) {
    const text = lines[line - 1];
    if (/^\s*}(?!.*{\s*$)/.test(text) && text.search(/\S/) <= depth) break;
    body.push(line);
  }
  return body;
}

/**
 * The line that calls `callee`, or a silent built-in where there is none. An interrupt is served just after the call
 * returns, so with `returnedTo` the nearest line up to that one wins.
 */
export function findCallLine(
  lines: string[],
  startLine: number,
  callee: string | null,
  returnedTo?: number,
): number | null {
  const code = (line: number): string => (lines[line - 1] ?? '').replace(/^\s*(\/\/|\/?\*).*/, '');
  const named = callee && /^\w+$/.test(callee) ? [new RegExp(`\\b${callee}\\s*[(<]`)] : [];
  const body = bodyOf(lines, startLine);
  const synchronous = callee && /sync/i.test(callee) ? [/\wSync\(/] : [];
  for (const pattern of [...named, ...synchronous, ...SILENT_BUILTINS]) {
    const matches = body.filter((line) => pattern.test(code(line)));
    const found = matches.findLast((line) => returnedTo !== undefined && line <= returnedTo) ?? matches[0];
    if (found) return found;
  }
  return null;
}
