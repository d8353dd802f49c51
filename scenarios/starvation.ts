import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'nextTick and promises never let I/O in',
  lesson:
    'Slicing a job helps only if the loop gets a turn between the slices. Node empties the nextTick and promise ' +
    'queues before it looks at any socket, so pausing on either still starves I/O. setImmediate waits until the ' +
    'loop has polled.',
  demo: 'starvation',
  bystander: { path: '/health' },
  durationSeconds: 3,
  variants: [
    { name: 'next-tick', load: { path: '/starvation/next-tick' } },
    { name: 'promise-chain', load: { path: '/starvation/promise-chain' } },
    { name: 'set-immediate', load: { path: '/starvation/set-immediate' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'promise-chain',
      versus: 'next-tick',
      atLeast: 0.3,
      why: 'Promises starve I/O just as ticks do',
    },
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'set-immediate',
      versus: 'next-tick',
      atMost: 0.25,
      why: 'The loop polls for I/O between the slices',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'set-immediate',
      versus: 'next-tick',
      atLeast: 0.6,
      why: 'A turn of the loop is cheap',
    },
  ],
});
