import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'Host name lookups wait behind a busy thread pool',
  lesson:
    'A new connection to a host name calls dns.lookup, which runs on the thread pool. When hashes fill the pool, ' +
    'a call to a healthy service waits before it has sent a byte. Lookups join the queue one at a time, so they ' +
    'can pile up until every call times out. A kept-alive connection needs no lookup.',
  demo: 'dns-lookup',
  load: { path: '/dns-lookup/hash?iterations=40000' },
  bystander: { path: '/dns-lookup/price', rate: 30 },
  // The piled-up lookups would take longer to drain than the trial took to run.
  timeoutSeconds: 3,
  variants: [
    { name: 'lookup-per-call', env: { PRICE_AGENT: 'lookup-per-call' } },
    { name: 'keep-alive', env: { PRICE_AGENT: 'keep-alive' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'keep-alive',
      versus: 'lookup-per-call',
      atMost: 0.3,
      why: 'An open connection never touches the pool',
    },
    {
      metric: 'loop.delayMs.p99',
      variant: 'lookup-per-call',
      versus: 'lookup-per-call',
      versusMetric: 'bystander.latencyMs.p99',
      atMost: 0.3,
      why: 'The bystander waits for the pool, not for the loop',
    },
  ],
});
