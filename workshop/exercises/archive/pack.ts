import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';

// Archives are kept for ten years, so they get Brotli's best and slowest setting, which is its default.
export async function pack(text: string): Promise<Buffer> {
  return await promisify(brotliCompress)(text);
}
