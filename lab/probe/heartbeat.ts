import { PerformanceObserver, performance } from 'node:perf_hooks';
import { clearInterval, setInterval } from 'node:timers';
import { now } from '../clock.ts';
import { BEAT_MS, EVENT, RUSH_BEAT_MS, STALL_MS } from './protocol.ts';
import type { Ring } from './ring.ts';

const HEAP_EVERY_MS = 100;
/** Events, nearly all of them requests, in a millisecond. Only a loop this busy feels the probe. */
const RUSH_PER_MS = 4;
/** After trouble the probe looks closely for this long, so that it is ready for the next of a series of stalls. */
const ALERT_MS = 10_000;

/** Writes a beat every millisecond, or less often in a rush, and with it the heap's size and the collector's pauses. */
export function startHeartbeat(ring: Ring, onBeat: (at: number, gapMs: number) => void): void {
  const { getHeapStatistics } = require('node:v8') as typeof import('node:v8');
  const { nodeTiming } = performance;
  let periodMs = BEAT_MS;
  let timer = setInterval(beat, periodMs).unref();
  let [reviewedAt, reviewedPosition] = [0, 0];

  function review(at: number): void {
    ring.write(EVENT.heap, at, getHeapStatistics().used_heap_size, 0);
    const perMs = ((ring.position - reviewedPosition) | 0) / (at - reviewedAt);
    [reviewedAt, reviewedPosition] = [at, ring.position];
    const rush = perMs >= RUSH_PER_MS && (ring.lastTrouble === 0 || at - ring.lastTrouble > ALERT_MS);
    if (rush === ring.rush) return;
    ring.rush = rush;
    periodMs = rush ? RUSH_BEAT_MS : BEAT_MS;
    clearInterval(timer);
    timer = setInterval(beat, periodMs).unref();
  }

  function beat(): void {
    const at = now();
    const gapMs = at - ring.lastBeat;
    ring.lastBeat = at;
    ring.write(EVENT.beat, at, nodeTiming.idleTime, periodMs);
    if (gapMs >= STALL_MS && ring.rush) ring.lastTrouble = at;
    if (at - reviewedAt >= HEAP_EVERY_MS) review(at);
    onBeat(at, gapMs);
  }

  ring.lastBeat = now();
  beat();

  const origin = now() - performance.now();
  new PerformanceObserver((list) => {
    for (const pause of list.getEntries()) ring.write(EVENT.gc, origin + pause.startTime, pause.duration, 0);
  }).observe({ entryTypes: ['gc'] });
}
