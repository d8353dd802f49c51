import { runService } from '../support/service.ts';
import { countPrimes } from '../work/primes.ts';

runService((query) => countPrimes(0, Number(query.get('below'))));
