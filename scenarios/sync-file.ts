import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'readFileSync of a large file freezes everyone',
  lesson:
    'While readFileSync reads a large file, no other request is served. readFile hands the reading to the thread ' +
    'pool, but every request still holds the whole file and scans it in one go. A stream frees the loop and ' +
    'bounds memory too.',
  demo: 'sync-file',
  bystander: { path: '/health' },
  durationSeconds: 3,
  variants: [
    { name: 'sync', load: { path: '/sync-file/sync' } },
    { name: 'async', load: { path: '/sync-file/async' } },
    { name: 'stream', load: { path: '/sync-file/stream' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'async',
      versus: 'sync',
      atMost: 0.6,
      why: 'The thread pool does the reading',
    },
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'stream',
      versus: 'sync',
      atMost: 0.2,
      why: 'A stream handles one chunk per turn of the loop',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'stream',
      versus: 'sync',
      atLeast: 0.5,
      why: 'Large chunks add little work',
    },
    {
      metric: 'memory.peakRssMb',
      variant: 'stream',
      versus: 'async',
      atMost: 0.7,
      why: 'A stream never holds the whole file',
    },
  ],
});
