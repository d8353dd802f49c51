import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'Sometimes the fix is the algorithm',
  lesson:
    'A find inside a loop is quadratic: instant on test data, and a stall on real data. A worker would only move ' +
    'the waste to another core. An index removes it, which helps the route and the bystander alike.',
  demo: 'transform',
  bystander: { path: '/health' },
  variants: [
    { name: 'quadratic', load: { path: '/transform/quadratic' } },
    { name: 'indexed', load: { path: '/transform/indexed' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'indexed',
      versus: 'quadratic',
      atMost: 0.25,
      why: 'Each request holds the loop only briefly',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'indexed',
      versus: 'quadratic',
      atLeast: 5,
      why: 'The work is gone, not moved',
    },
  ],
});
