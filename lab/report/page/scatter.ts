import type { Lane, Point } from './data.ts';

/**
 * One point for each bucket in which a request ended: the worst loop delay during the slowest request's wait, and that
 * wait. A request counts where it ends and a stall as it ages, so the bucket's own loop delay would not do.
 */
export function latencyAgainstDelay(
  { columns, bucketMs, durationMs, stalls }: Lane,
  role: 'load' | 'bystander',
): Point[] {
  const { [role]: latencies = [], delay = [] } = columns;
  return latencies.flatMap((latencyMs, bucket): Point[] => {
    if (latencyMs === null) return [];
    const met = delay.slice(Math.max(Math.floor(bucket - latencyMs / bucketMs), 0), bucket + 1);
    // The last bucket also holds the requests that ended after the window, and only the stall list reaches that far.
    if (bucket === latencies.length - 1)
      met.push(...stalls.filter(([atMs, lengthMs]) => atMs + lengthMs > durationMs).map(([, lengthMs]) => lengthMs));
    const known = met.filter((ms) => ms !== null);
    // A bucket may hold a stall that began after the reply. No request met more delay than it waited.
    return known.length > 0 ? [[Math.min(Math.max(...known), latencyMs), latencyMs]] : [];
  });
}
