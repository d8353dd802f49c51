import { pbkdf2 } from 'node:crypto';
import { promisify } from 'node:util';
import pLimit from 'p-limit';

// The second fault: once the loop let requests through, vouchers filled the pool, which /health needs too.
const limit = pLimit(3);

export async function voucherFor(customer: number): Promise<string> {
  const key = await limit(() => promisify(pbkdf2)(String(customer), 'spring-sale', 70_000, 6, 'sha512'));
  return key.toString('hex');
}
