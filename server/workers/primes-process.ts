import { countPrimes } from '../work/primes.ts';

process.stdout.write(String(countPrimes(0, Number(process.argv[2]))));
