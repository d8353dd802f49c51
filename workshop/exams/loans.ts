import { randomInt } from 'node:crypto';
import type { Exercise, Question } from '../exercise.ts';
import { expectedLoss } from '../exercises/loans/risk-model.ts';
import { equals, refused } from '../grader/questions.ts';

function quote(months: number): Question {
  const amount = randomInt(10_000, 900_000);
  return {
    path: `/quote?amount=${amount}&months=${months}`,
    fault: equals(() => ({ amount, months, riskCents: expectedLoss({ amount, months }) })),
  };
}

export const loans: Exercise = {
  name: 'loans',
  title: 'The API goes quiet while brokers ask for quotes',
  cause: 'blocking',
  hints: [
    'The model is one long call that you may not change, so it cannot be sliced. Where else could it run?',
    'JavaScript can run on another thread with node:worker_threads. Start the threads once, not for each request. The piscina package does that, and you can import it.',
    "Write worker.ts, with expectedLoss as its default export. In quote.ts make one `new Piscina({ filename: new URL('./worker.ts', import.meta.url).href, stricterFIFO: true })`, and await `pool.run(loan)`.",
  ],
  prepare: () => ({
    heavy: () => quote(randomInt(60, 73)),
    quiz: (client) => client.ask(quote(2), refused(422, { path: '/quote?amount=5000&months=600' }), quote(6)),
  }),
};
