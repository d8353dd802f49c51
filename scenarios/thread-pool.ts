import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'A full thread pool hurts while the loop looks idle',
  lesson:
    "Async hashes and file reads share one queue in front of libuv's threads, so a file read waits while loop " +
    'delay stays flat. More threads shorten that wait, but past the number of cores they add no throughput ' +
    'and crowd the loop off the CPU. Limiting the hashes keeps a thread free for everyone else.',
  demo: 'thread-pool',
  load: { path: '/thread-pool/unlimited?iterations=30000', connections: 12 },
  bystander: { path: '/thread-pool/page', rate: 70 },
  // Short trials keep six variants within 20 s.
  warmupSeconds: 0.4,
  durationSeconds: 1.5,
  variants: [
    ...[1, 2, 4, 8, 16].map((size) => ({ name: `threads-${size}`, env: { UV_THREADPOOL_SIZE: String(size) } })),
    {
      name: 'threads-4-limited',
      env: { UV_THREADPOOL_SIZE: '4' },
      load: { path: '/thread-pool/limited?iterations=30000' },
    },
  ],
  expect: [
    {
      metric: 'loop.delayMs.p99',
      variant: 'threads-4',
      versus: 'threads-4',
      versusMetric: 'bystander.latencyMs.p99',
      atMost: 0.2,
      why: 'The bystander waits for the pool, not for the loop',
    },
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'threads-16',
      versus: 'threads-1',
      atMost: 0.3,
      why: 'With more threads than hashes, one is always free',
    },
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'threads-4-limited',
      versus: 'threads-4',
      atMost: 0.3,
      why: 'The limit keeps a thread free',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'threads-2',
      versus: 'threads-1',
      atLeast: 1.2,
      minCores: 4,
      why: 'A second thread uses a second core',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'threads-16',
      versus: 'threads-4',
      atMost: 1.4,
      maxCores: 4,
      why: 'Threads beyond the cores add no throughput',
    },
  ],
});
