import { setImmediate } from 'node:timers/promises';
import { editDistance } from './distance.ts';

// A slice is set by the clock, not by a count, so it stays short for a long query and on a slow machine.
const SLICE_MS = 2;

export async function closestTitle(titles: string[], typed: string): Promise<{ title: string; distance: number }> {
  let best = { title: '', distance: Number.POSITIVE_INFINITY };
  let pauseAt = performance.now() + SLICE_MS;
  for (const title of titles) {
    const distance = editDistance(typed, title);
    if (distance < best.distance) best = { title, distance };
    if (performance.now() > pauseAt) {
      await setImmediate();
      pauseAt = performance.now() + SLICE_MS;
    }
  }
  return best;
}
