/** A period on the shared clock. The end of a window that is still open is Infinity. */
export interface Span {
  start: number;
  end: number;
}

export function contains({ start, end }: Span, at: number): boolean {
  return at >= start && at < end;
}

export function overlapMs(span: Span, start: number, end: number): number {
  return Math.max(Math.min(span.end, end) - Math.max(span.start, start), 0);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
