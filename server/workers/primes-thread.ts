import { parentPort, workerData } from 'node:worker_threads';
import { countPrimes } from '../work/primes.ts';

parentPort?.postMessage(countPrimes(0, workerData));
