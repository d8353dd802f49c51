import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'A burst of file reads queues behind four threads',
  lesson:
    'Promise.all over a list of files queues every read at once, and four threads work through them in order. ' +
    "Anyone else's file operation joins the back of that queue. One limit for the whole process keeps the queue " +
    'short.',
  demo: 'file-burst',
  load: { connections: 24 },
  bystander: { path: '/file-burst/page' },
  variants: [
    { name: 'unbounded', load: { path: '/file-burst/unbounded' } },
    { name: 'limited', load: { path: '/file-burst/limited' } },
  ],
  expect: [
    {
      metric: 'pool.waitMs.p90',
      variant: 'limited',
      versus: 'unbounded',
      atMost: 0.5,
      why: 'The queue in front of the pool stays short',
    },
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'limited',
      versus: 'unbounded',
      atMost: 0.4,
      why: 'The bystander no longer waits behind whole bursts',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'limited',
      versus: 'unbounded',
      atLeast: 0.5,
      why: 'A few reads at a time keep four threads busy',
    },
  ],
});
