import { defineScenario } from 'looplab';
import { makeOrders } from '../server/work/orders.ts';

export default defineScenario({
  summary: 'A huge POST body, and a worker fix that backfires',
  lesson:
    'JSON.parse cannot pause, so a huge body stalls everyone. Parsing in a worker and sending the objects back is ' +
    'no cure: rebuilding them on the main thread costs as much as parsing. Transfer the bytes, do the whole job ' +
    'in the worker, and return only the result.',
  demo: 'json-parse',
  load: {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: () => JSON.stringify(makeOrders(30_000)),
  },
  bystander: { path: '/health' },
  durationSeconds: 3,
  variants: [
    { name: 'blocking', load: { path: '/json-parse/blocking' } },
    { name: 'worker-clone', load: { path: '/json-parse/worker-clone' } },
    { name: 'worker-transfer', load: { path: '/json-parse/worker-transfer' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'worker-transfer',
      versus: 'blocking',
      atMost: 0.3,
      why: 'The main thread never sees the objects',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'worker-transfer',
      versus: 'worker-clone',
      atLeast: 1.4,
      why: 'Cloning the objects back costs more than parsing them',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'worker-clone',
      versus: 'blocking',
      atMost: 1,
      maxCores: 2,
      why: 'The obvious fix costs throughput',
    },
  ],
});
