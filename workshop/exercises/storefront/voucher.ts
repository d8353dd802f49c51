import { pbkdf2 } from 'node:crypto';
import { promisify } from 'node:util';

/** The tills work out the same code. It is costly on purpose, so that codes cannot be guessed in bulk. */
export async function voucherFor(customer: number): Promise<string> {
  const key = await promisify(pbkdf2)(String(customer), 'spring-sale', 70_000, 6, 'sha512');
  return key.toString('hex');
}
