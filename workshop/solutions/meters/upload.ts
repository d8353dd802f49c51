import type { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { addLine, type Totals } from './totals.ts';

export async function totalsOf(upload: Readable): Promise<Totals> {
  const totals: Totals = { readings: 0, wattHours: {} };
  let unfinished = '';
  // A chunk may end in the middle of a character, which setEncoding mends, or of a line, which is kept for the next.
  for await (const chunk of upload.setEncoding('utf8')) {
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) addLine(totals, line);
    // From a fast client, Node reads up to 2 MB before it looks at another socket.
    await setImmediate();
  }
  addLine(totals, unfinished);
  return totals;
}
