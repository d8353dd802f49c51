import { defineScenario } from 'looplab';

export default defineScenario({
  summary: 'One input makes a harmless regex stall everyone',
  lesson:
    'A pattern that trims trailing spaces looks harmless, but it starts over at every space of a long run, so its ' +
    'time grows with the square of the input. One 8 kB comment then stalls everyone. Write the pattern so that it ' +
    'cannot start over, and limit the length of the input.',
  demo: 'regex',
  load: {
    method: 'POST',
    headers: { 'content-type': 'text/plain' },
    body: `Nice${' '.repeat(8000)}post  `,
  },
  bystander: { path: '/health' },
  variants: [
    { name: 'backtracking', load: { path: '/regex/backtracking' } },
    { name: 'linear', load: { path: '/regex/linear' } },
  ],
  expect: [
    {
      metric: 'bystander.latencyMs.p99',
      variant: 'linear',
      versus: 'backtracking',
      atMost: 0.2,
      why: 'The pattern passes over the input once',
    },
    {
      metric: 'load.okPerSecond',
      variant: 'linear',
      versus: 'backtracking',
      atLeast: 10,
      why: 'The work is gone, not moved',
    },
  ],
});
