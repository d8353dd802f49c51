import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'A library that returns a promise and still blocks',
  lesson:
    'bcryptjs returns a promise, but it is plain JavaScript and computes on the main thread, pausing only every ' +
    '100 ms. An await says when you get the result, not where the work runs. The same call in a worker pool ' +
    'leaves the loop free.',
  demo: 'blocking-library',
  bystander: { path: '/health' },
  variants: [
    { name: 'async-api', load: { path: '/blocking-library/async-api' } },
    { name: 'worker-pool', load: { path: '/blocking-library/worker-pool' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'worker-pool',
      versus: 'async-api',
      atMost: 0.2,
      why: 'Other threads do the hashing',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'worker-pool',
      versus: 'async-api',
      atLeast: 0.8,
      why: 'The same work is done, on more cores',
    },
  ],
});
