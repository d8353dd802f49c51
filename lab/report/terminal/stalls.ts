import { formatMs } from '../../format.ts';
import type { RunObserver } from '../../run/observer.ts';
import { culpritParts } from './diagnosis.ts';
import { paint } from './style.ts';

/** A loop silent for this long is announced without waiting for it to come back. */
const STUCK_MS = 2000;

/** Prints each stall on stderr as it happens, apart from the service's own stdout. */
export function stallPrinter(): RunObserver {
  const print = (startedAt: string, atMs: number, text: string): void => {
    const time = new Date(Date.parse(startedAt) + atMs).toTimeString().slice(0, 8);
    process.stderr.write(`${paint.dim(`looplab ${time}`)}  ${text}\n`);
  };
  let announced = false;
  return {
    stall({ startedAt }, { durationMs, excused, unfinished, culprit }, atMs) {
      const who = excused
        ? 'the machine held the process up'
        : culprit
          ? culpritParts(culprit, false).join('  ')
          : 'no stack was caught';
      const kind = unfinished ? 'stuck' : culprit?.cause === 'gc' ? 'gc stall' : 'stall';
      print(startedAt, atMs, `${kind} ${formatMs(durationMs)}  ${who}`);
    },
    slice({ startedAt }, { atMs, loopDelay }) {
      const ageMs = loopDelay?.max ?? 0;
      if (ageMs >= STUCK_MS && !announced)
        print(startedAt, atMs, `the loop has been stalled for ${formatMs(ageMs)}, and still is`);
      announced = ageMs >= STUCK_MS;
    },
  };
}
