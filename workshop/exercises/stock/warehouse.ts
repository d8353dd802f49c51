import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// The warehouse system keeps this file up to date: one 4-byte count for each article number.
const STOCK_FILE = join(process.env.DATA_DIR ?? '.', 'stock.bin');

export async function stockOf(article: number): Promise<number | null> {
  const counts = readFileSync(STOCK_FILE);
  return article * 4 < counts.length ? counts.readUInt32LE(article * 4) : null;
}
