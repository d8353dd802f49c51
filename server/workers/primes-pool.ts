import { countPrimes } from '../work/primes.ts';

export default function countPrimesBelow(below: number): number {
  return countPrimes(0, below);
}
