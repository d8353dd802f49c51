import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import pLimit from 'p-limit';

// Archives wait in a queue of their own, so one of the pool's four threads is always free for a file read.
// UV_THREADPOOL_SIZE=16 in service.env passes too, but only until 16 archives are asked for at once.
const limit = pLimit(3);

export async function pack(text: string): Promise<Buffer> {
  return await limit(() => promisify(brotliCompress)(text));
}
