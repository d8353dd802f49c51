import { PerformanceObserver, performance } from 'node:perf_hooks';
import { setInterval } from 'node:timers';
import { now } from '../clock.ts';
import { BEAT_MS, EVENT } from './protocol.ts';
import type { Ring } from './ring.ts';

const HEAP_EVERY_MS = 100;

/** Writes a beat every millisecond, and with it the heap's size and the collector's pauses. */
export function startHeartbeat(ring: Ring, onBeat: (at: number, gapMs: number) => void): void {
  const { getHeapStatistics } = require('node:v8') as typeof import('node:v8');
  const { nodeTiming } = performance;
  let heapDue = 0;

  function beat(): void {
    const at = now();
    const gapMs = at - ring.lastBeat;
    ring.lastBeat = at;
    ring.write(EVENT.beat, at, nodeTiming.idleTime, 0);
    if (at >= heapDue) {
      heapDue = at + HEAP_EVERY_MS;
      ring.write(EVENT.heap, at, getHeapStatistics().used_heap_size, 0);
    }
    onBeat(at, gapMs);
  }

  ring.lastBeat = now();
  beat();
  setInterval(beat, BEAT_MS).unref();

  const origin = now() - performance.now();
  new PerformanceObserver((list) => {
    for (const pause of list.getEntries()) ring.write(EVENT.gc, origin + pause.startTime, pause.duration, 0);
  }).observe({ entryTypes: ['gc'] });
}
