import { monitorEventLoopDelay, performance } from 'node:perf_hooks';

const RESOLUTION_MS = 10;

const delay = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
delay.enable();
let before = performance.eventLoopUtilization();

export function readMetrics(): { maxDelayMs: number; utilization: number } {
  // The histogram holds the nanoseconds between its own ticks, so an idle loop reads as one resolution. A stall is a
  // single sample among many, which is why the maximum shows it and a percentile may not.
  const maxDelayMs = Math.max(delay.max / 1e6 - RESOLUTION_MS, 0);
  delay.reset();
  const now = performance.eventLoopUtilization();
  const { utilization } = performance.eventLoopUtilization(now, before);
  before = now;
  return { maxDelayMs, utilization };
}
