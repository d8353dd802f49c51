import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'Low utilization and a terrible p99',
  lesson:
    'A background job that blocks once every two seconds barely shows in utilization or in the median. Every ' +
    'request that arrives during the job waits for it, and those requests are the p99. In chunks the job uses the ' +
    'same CPU and delays nobody for long.',
  demo: 'rare-stall',
  load: { path: '/rare-stall/checksum', rate: 100 },
  bystander: { path: '/health' },
  variants: [
    { name: 'blocking', env: { AUDIT: 'blocking' } },
    { name: 'chunked', env: { AUDIT: 'chunked' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'blocking',
      versus: 'blocking',
      versusMetric: 'bystander.latencyMs.p50',
      atLeast: 10,
      why: 'The median hides the stall',
    },
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'chunked',
      versus: 'blocking',
      atMost: 0.4,
      why: 'The loop gets a turn after every chunk',
    },
  ],
});
