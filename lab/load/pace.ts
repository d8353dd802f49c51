/** When request number `index` (from 0) is due, in ms from the start. */
export function dueMs(index: number, rate: number): number {
  return (index * 1000) / rate;
}

/** How many requests are due by `elapsedMs`. It does not depend on replies, so a slow server cannot slow the pace. */
export function dueCount(elapsedMs: number, rate: number): number {
  if (elapsedMs < 0) return 0;
  const nearest = Math.round((elapsedMs * rate) / 1000);
  return dueMs(nearest, rate) <= elapsedMs ? nearest + 1 : nearest;
}
