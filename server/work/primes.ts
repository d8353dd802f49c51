import { size } from '../support/query.ts';

/** The query parameter of every route that counts primes. */
export const primesBelow = size('below', { usual: 300_000, max: 3_000_000 });

/** Numbers per slice: about a quarter of a millisecond of work. */
const SLICE = 3000;

/** Counts the primes from `from` up to, but not including, `to`, by trial division. */
export function countPrimes(from: number, to: number): number {
  let count = 0;
  for (let candidate = Math.max(from, 2); candidate < to; candidate++) {
    let divisor = 2;
    while (divisor * divisor <= candidate && candidate % divisor !== 0) divisor++;
    if (divisor * divisor > candidate) count++;
  }
  return count;
}

/** The same count in slices, with a `pause` after each. */
export async function countPrimesInSlices(below: number, pause: () => Promise<unknown>): Promise<number> {
  let count = 0;
  for (let from = 0; from < below; from += SLICE) {
    count += countPrimes(from, Math.min(from + SLICE, below));
    await pause();
  }
  return count;
}
