import { expect, test } from 'vitest';
import { grader } from './attempts.ts';

const graded = grader();
const failed = (outcome, reason) => ({ outcome, reason: expect.stringMatching(reason) });

test('a canned answer is wrong', async () => {
  const verdict = await graded('loans', { 'quote.ts': [['expectedLoss(loan)', '1200']] });
  expect(verdict).toMatchObject(failed('wrong', /riskCents is 1200, and should be \d+/));
});

test('a cache that never notices a change is stale', async () => {
  const cache = [
    ['export async', 'const seen = new Map();\nexport async'],
    ['  let best', '  if (seen.has(typed)) return seen.get(typed);\n  let best'],
    ['  return best', '  seen.set(typed, best);\n  return best'],
  ];
  expect(await graded('search', { 'suggest.ts': cache })).toMatchObject(failed('wrong', /stale.*a title was added/));
});

test('skipped work is wrong', async () => {
  const verdict = await graded('tickets', { 'issue.ts': [['seat < seats', 'seat < Math.min(seats, 100)']] });
  expect(verdict).toMatchObject(failed('wrong', /codes has 100 items, and should have \d+/));
});

test('a weakened hash is wrong', async () => {
  const verdict = await graded('sign-up', { 'credentials.ts': [['210_000', '1000']] });
  expect(verdict).toMatchObject(failed('wrong', /210,000 iterations/));
});

const WHEN_CROWDED = (action) => [
  ['const app = Fastify();', 'const app = Fastify();\nlet busy = 0;'],
  ['  try {', `  if (busy > 0) ${action};\n  busy++;\n  try {`],
  ['error.message });\n  }', 'error.message });\n  } finally {\n    busy--;\n  }'],
];

test('shedding the load fails', async () => {
  const verdict = await graded('loans', { 'server.ts': WHEN_CROWDED('return reply.code(503).send()') }, true);
  expect(verdict).toMatchObject(failed('shed', /Under load.*503/));
});

test('lying only under load is caught', async () => {
  const lie = 'return { amount: Number(query.amount), months: Number(query.months), riskCents: 1 }';
  const verdict = await graded('loans', { 'server.ts': WHEN_CROWDED(lie) }, true);
  expect(verdict).toMatchObject(failed('wrong', /Under load.*riskCents is 1,/));
});

test('a crash is told apart, with the line in the source', async () => {
  const verdict = await graded('newsletter', {
    'address.ts': [
      ['  return', "  await new Promise(() => setTimeout(() => { throw new Error('oops'); }));\n  return"],
    ],
  });
  expect(verdict).toMatchObject({ outcome: 'crashed', detail: expect.stringMatching(/address\.ts:4.*oops/s) });
});
