import { randomInt } from 'node:crypto';
import type { Exercise, Question } from '../exercise.ts';
import { equals, pick, randomText } from '../grader/questions.ts';

const word = (length: number): string => randomText(length, 'abcdefghijklmnopqrstuvwxyz0123456789');

const validate = (address: string, valid: boolean): Question => ({
  path: `/validate?address=${encodeURIComponent(address)}`,
  fault: equals(() => ({ valid })),
});

/** Good addresses, some as long as the slow ones or far longer, so that a limit on length is no way out. */
const good = (): string[] => [
  `${word(1)}@${word(5)}.org`,
  `${word(4)}.${word(3)}_${word(2)}-${word(2)}@${word(4)}.${word(3)}.co.uk`,
  `${word(5)}${pick('._-')}@${word(5)}.de`,
  `${word(23)}@${word(6)}.com`,
  `${word(randomInt(60, 200))}@${word(6)}.museum`,
];

/** What may follow a name to spoil the address. No single test for a character finds them all. */
const badEndings = (): string[] => [
  `${pick('!+ A')}@${word(5)}.com`,
  `${pick('._-')}${pick('._-')}${word(1)}@${word(5)}.com`,
  `@${word(5)}`,
  `@${word(5)}.c`,
  `@${word(5)}.c0m`,
  `@${word(5)}..com`,
  `@${word(2)}_${word(2)}.com`,
  `@${word(2)}@${word(2)}.com`,
  `@${word(5)}.com.`,
];

export const newsletter: Exercise = {
  name: 'newsletter',
  title: 'A handful of requests takes the form down',
  cause: 'blocking',
  hints: [
    'Try a bad address with 20, 22 and 24 letters before the @, and time each. How does the time grow?',
    'In how many ways can ([a-z0-9]+[._-]?)+ match "abcd"? When the rest does not fit, the engine tries them all.',
    'Leave only one way to match: a run of letters, then any number of (one separator and a run), then at most one separator. The same addresses must pass as before.',
  ],
  prepare: () => ({
    heavy: () => validate(word(23) + pick(badEndings()), false),
    aside: () => validate(pick(good()), true),
    quiz: (client) =>
      client.ask(
        ...good().map((address) => validate(address, true)),
        ...badEndings().map((ending) => validate(word(5) + ending, false)),
        ...[
          '',
          word(5),
          `${word(4)}@.com`,
          `@${word(4)}.com`,
          `.${word(4)}@${word(4)}.com`,
          `${word(250)}@${word(4)}.com`,
        ].map((address) => validate(address, false)),
      ),
  }),
};
