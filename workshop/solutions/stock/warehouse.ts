import { open } from 'node:fs/promises';
import { join } from 'node:path';

const stockFile = await open(join(process.env.DATA_DIR ?? '.', 'stock.bin'));

// `await readFile()` would free the loop too, but would still copy the whole file for the sake of four bytes.
export async function stockOf(article: number): Promise<number | null> {
  const { buffer, bytesRead } = await stockFile.read(Buffer.alloc(4), 0, 4, article * 4);
  return bytesRead === 4 ? buffer.readUInt32LE() : null;
}
