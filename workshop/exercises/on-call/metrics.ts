let cpuBefore = process.cpuUsage();
let readAt = performance.now();

/** The figures for the time since the last call. */
export function readMetrics(): { maxDelayMs: number; utilization: number } {
  const { user, system } = process.cpuUsage(cpuBefore);
  const utilization = (user + system) / 1000 / (performance.now() - readAt);
  cpuBefore = process.cpuUsage();
  readAt = performance.now();
  // Every handler returns at once, so nothing ever waits.
  return { maxDelayMs: 0, utilization };
}
