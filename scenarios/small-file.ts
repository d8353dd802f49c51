import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'The honest exception: a small sync read is faster',
  lesson:
    'Reading a small file from the cache of the operating system takes microseconds, less than the four trips to ' +
    'the thread pool that readFile makes. Here the usual fix lowers throughput, so measure before you fix. Better ' +
    'still, read the file once.',
  demo: 'small-file',
  bystander: { path: '/health' },
  durationSeconds: 3,
  variants: [
    { name: 'sync', load: { path: '/small-file/sync' } },
    { name: 'async', load: { path: '/small-file/async' } },
    { name: 'cached', load: { path: '/small-file/cached' } },
  ],
  expect: [
    {
      metric: 'load.okPerSecond',
      variant: 'async',
      versus: 'sync',
      atMost: 0.9,
      why: 'Four trips to the thread pool cost more than the read',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'cached',
      versus: 'async',
      atLeast: 1.3,
      why: 'The cheapest read is none',
    },
  ],
});
