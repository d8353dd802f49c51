import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'A huge JSON reply, built at once or streamed',
  lesson:
    'JSON.stringify builds a huge reply in one piece, and nothing else runs meanwhile. Writing it a batch at a ' +
    'time sends the same bytes and lets other requests in between. Backpressure keeps a slow client from piling ' +
    'the reply up in memory.',
  demo: 'json-stringify',
  bystander: { path: '/health' },
  variants: [
    { name: 'blocking', load: { path: '/json-stringify/blocking' } },
    { name: 'streamed', load: { path: '/json-stringify/streamed' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'streamed',
      versus: 'blocking',
      atMost: 0.25,
      why: 'The loop gets a turn after every batch',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'streamed',
      versus: 'blocking',
      atLeast: 0.6,
      why: 'Batches add little work',
    },
  ],
});
