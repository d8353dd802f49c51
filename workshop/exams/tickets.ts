import { randomInt } from 'node:crypto';
import type { Exercise, Question } from '../exercise.ts';
import { ticketCode } from '../exercises/tickets/code.ts';
import { equals, randomText } from '../grader/questions.ts';

function issue(seats: number): Question {
  const event = randomText(10);
  return {
    path: `/tickets/${event}?seats=${seats}`,
    fault: equals(() => ({ codes: Array.from({ length: seats }, (_, seat) => ticketCode(event, seat)) })),
  };
}

export const tickets: Exercise = {
  name: 'tickets',
  title: 'It was fixed last month, and it still freezes',
  cause: 'starvation',
  hints: [
    'The code pauses every 25 seats. Pausing more often changes nothing. Who gets to run during such a pause?',
    'Node empties the nextTick queue and the promise queue before the loop moves on. New requests are read in the poll phase.',
    'In pause.ts, resume with setImmediate. It runs in the check phase, so the loop polls between the slices.',
  ],
  prepare: () => ({
    heavy: () => issue(randomInt(9500, 10_500)),
    quiz: (client) => client.ask(issue(0), issue(1), issue(randomInt(200, 400))),
  }),
};
