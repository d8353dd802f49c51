import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'Every way to offload a computation, and its price',
  lesson:
    'A long computation in JavaScript has to be sliced or moved. Slices free the loop but stay on one core. A new ' +
    'thread or process for each request costs more than this job does, so start them once: a pool, or a separate ' +
    'service.',
  demo: 'tight-loop',
  bystander: { path: '/health' },
  // Short trials keep six variants within 20 s.
  warmupSeconds: 0.4,
  durationSeconds: 1.6,
  variants: [
    { name: 'blocking', load: { path: '/tight-loop/blocking' } },
    { name: 'chunked', load: { path: '/tight-loop/chunked' } },
    { name: 'worker-per-request', load: { path: '/tight-loop/worker-per-request' } },
    { name: 'worker-pool', load: { path: '/tight-loop/worker-pool' } },
    { name: 'child-process', load: { path: '/tight-loop/child-process' } },
    { name: 'separate-service', load: { path: '/tight-loop/separate-service' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'chunked',
      versus: 'blocking',
      atMost: 0.25,
      why: 'The loop gets a turn after every slice',
    },
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'worker-pool',
      versus: 'blocking',
      atMost: 0.2,
      why: 'Other threads do the counting',
    },
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'separate-service',
      versus: 'blocking',
      atMost: 0.2,
      why: 'Another process does the counting',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'worker-pool',
      versus: 'worker-per-request',
      atLeast: 1.3,
      why: 'A pool starts its threads only once',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'worker-pool',
      versus: 'child-process',
      atLeast: 1.5,
      why: 'Starting Node costs more than the job',
    },
  ],
});
