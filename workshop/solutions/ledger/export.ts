import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { Entry } from './entries.ts';

const BATCH = 400;

async function* pieces(entries: Entry[]): AsyncGenerator<string> {
  yield '[';
  for (let at = 0; at < entries.length; at += BATCH) {
    const items = JSON.stringify(entries.slice(at, at + BATCH)).slice(1, -1);
    yield at === 0 ? items : `,${items}`;
    // A stream pauses only when the client falls behind. For a fast client, this is the loop's only turn.
    await setImmediate();
  }
  yield ']';
}

export function exportBody(entries: Entry[]): Readable {
  return Readable.from(pieces(entries), { objectMode: false });
}
