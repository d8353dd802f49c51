import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'pbkdf2Sync freezes the server; async pbkdf2 does not',
  lesson:
    'pbkdf2Sync hashes on the thread that serves every request, so even a health check waits behind all the ' +
    "hashes in line. The async call does the same work on libuv's thread pool. The hashes now wait for a thread " +
    'there, but the loop stays free and the other cores get used.',
  demo: 'sync-crypto',
  bystander: { path: '/health' },
  variants: [
    { name: 'sync', load: { path: '/sync-crypto/sync' } },
    { name: 'async', load: { path: '/sync-crypto/async' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'async',
      versus: 'sync',
      atMost: 0.2,
      why: 'The pool does the hashing, so the loop is free',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'async',
      versus: 'sync',
      atLeast: 0.8,
      why: 'The same work is done, on more cores',
    },
  ],
});
