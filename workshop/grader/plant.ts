// Imported into the service of the monitoring exercise. After each GET /metrics it plants the next stalls of a script,
// and at each one it writes down what the loop really did since the last, the machine's own hiccups included.
import { subscribe } from 'node:diagnostics_channel';
import { appendFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';

/** The lengths of the stalls to plant after one reading. */
export type Stalls = number[];

export interface Truth {
  longestGapMs: number;
  /** The longest stall that was planted, as long as it really took. */
  plantedMs: number;
  utilization: number;
}

const { PLANT_SCRIPT: script, PLANT_LOG: log } = process.env;

if (isMainThread && script && log) {
  const phases: Stalls[] = JSON.parse(script);
  const nap = new Int32Array(new SharedArrayBuffer(4));
  let [lastBeat, longestGapMs, plantedMs] = [performance.now(), 0, 0];
  let before = performance.eventLoopUtilization();

  const noteGap = (): void => {
    longestGapMs = Math.max(longestGapMs, performance.now() - lastBeat);
  };
  setInterval(() => {
    noteGap();
    lastBeat = performance.now();
  }, 5).unref();

  const plant = async (stalls: Stalls): Promise<void> => {
    // monitorEventLoopDelay misses whatever comes before its first tick after a reset.
    for (let turn = 0; turn < 3; turn++) await sleep(20);
    for (const stallMs of stalls) {
      const start = performance.now();
      // Like execSync or a slow disk, this holds the loop and uses no CPU.
      Atomics.wait(nap, 0, 0, stallMs);
      plantedMs = Math.max(plantedMs, performance.now() - start);
      await sleep(2);
    }
  };

  subscribe('http.server.request.start', (message) => {
    if ((message as { request: IncomingMessage }).request.url !== '/metrics') return;
    noteGap();
    const { utilization } = performance.eventLoopUtilization(before);
    before = performance.eventLoopUtilization();
    appendFileSync(log, `${JSON.stringify({ longestGapMs, plantedMs, utilization } satisfies Truth)}\n`);
    [longestGapMs, plantedMs] = [0, 0];
    void plant(phases.shift() ?? []).then(() => appendFileSync(log, '\n'));
  });
}
