import type { Readable } from 'node:stream';
import { addLine, type Totals } from './totals.ts';

export async function totalsOf(upload: Readable): Promise<Totals> {
  const text = Buffer.concat(await upload.toArray()).toString();
  const totals: Totals = { readings: 0, wattHours: {} };
  for (const line of text.split('\n')) addLine(totals, line);
  return totals;
}
