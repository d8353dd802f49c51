import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'A rate above capacity: queue it all, or shed some',
  lesson:
    'When requests arrive faster than they can be served, the queue grows until everyone times out. Shedding ' +
    'answers the excess with 503 at once, so the requests that are accepted stay fast. It adds no capacity: the ' +
    'refused ones count as failed, not as throughput.',
  demo: 'overload',
  // Well above what one core can serve, so that a fast machine is overloaded too.
  load: { rate: 150 },
  bystander: { path: '/health' },
  // The queue of accept-all would take longer to drain than the trial took to run.
  timeoutSeconds: 3,
  variants: [
    { name: 'accept-all', load: { path: '/overload/accept-all?below=500000' } },
    { name: 'shed', load: { path: '/overload/shed?below=500000' } },
  ],
  expect: [
    {
      metric: 'load.latencyMs.p99',
      variant: 'shed',
      versus: 'accept-all',
      atMost: 0.3,
      why: 'Accepted requests find no long queue',
    },
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'shed',
      versus: 'accept-all',
      atMost: 0.3,
      why: 'The loop keeps up',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'shed',
      versus: 'accept-all',
      atMost: 1.3,
      why: 'Shedding adds no capacity',
    },
  ],
});
