import type { Line, Span } from './result.ts';

export const MAX_LINES = 200;
export const MAX_BYTES = 64 * 1024;

/** Node's report of an uncaught error: the position, the source line, a caret, and at the very end its version. */
const CRASH = /\n?^.+:\d+\r?\n.*\r?\n\s*\^+\r?\n(?:(?!^.+:\d+\r?\n.*\r?\n\s*\^)[\s\S])*^Node\.js v\S+\s*$/m;

/** Parts what the script printed from what Node said as it crashed, whose stack would differ under the tracer. */
export function splitCrash(output: string): { printed: string; error: string | null } {
  const crash = /\nNode\.js v\S+\s*$/.test(output) ? CRASH.exec(output) : null;
  if (!crash) return { printed: output, error: null };
  const [position, _source, _caret, ...rest] = crash[0].trim().split(/\r?\n/);
  const report = [position, ...rest].filter((line) => !/^(\s*$|\s+at |Node\.js v|\(Use `node)/.test(line));
  return { printed: output.slice(0, crash.index), error: report.join('\n') };
}

/** A line ran where its first byte was written. `bytes` is the output, with one character for each byte. */
export function placeLines(bytes: string, spans: Span[], limit: number): Line[] {
  return [...bytes.matchAll(/[^\n]*\n|[^\n]+/g)].slice(0, limit).map(({ 0: line, index }) => ({
    text: Buffer.from(line, 'latin1')
      .toString()
      .replace(/\r?\n$/, ''),
    place: spans.find(({ start, end }) => start <= index && index < end)?.place ?? null,
  }));
}
