import { randomInt } from 'node:crypto';
import { closest, distance } from 'fastest-levenshtein';
import type { Exercise, Question } from '../exercise.ts';
import { loadTitles } from '../exercises/search/catalog.ts';
import { equals, pick, post, randomText } from '../grader/questions.ts';

function mistyped(title: string): string {
  const letters = [...title];
  for (let typo = 0; typo < 3; typo++) letters[randomInt(letters.length)] = randomText(1);
  return `${letters.join('')}q`;
}

export const search: Exercise = {
  name: 'search',
  title: 'One typo slows the whole bookshop',
  cause: 'blocking',
  hints: [
    'No single comparison is slow, and there is no asynchronous version to switch to. What runs between two of them?',
    'The loop in suggest.ts can stop anywhere and go on later. Give the event loop a turn every few milliseconds.',
    'Await setImmediate() from node:timers/promises every few hundred titles. Awaiting a plain promise gives the loop no turn, and a timer for every title takes over ten seconds.',
  ],
  prepare() {
    const seed = randomInt(1, 2 ** 30);
    const titles = loadTitles(seed);
    const suggest = (typed: string): Question => ({
      path: `/suggest?q=${encodeURIComponent(typed)}`,
      fault: equals(() => {
        const title = closest(typed, titles);
        return { title, distance: distance(typed, title) };
      }),
    });
    return {
      env: { SEED: String(seed) },
      heavy: () => suggest(mistyped(pick(titles))),
      async quiz(client) {
        const title = randomText(8);
        const question = suggest(`${title}s`);
        await client.ask(question);
        const count = titles.push(title);
        await client.ask({ ...post('/titles', { title }), fault: equals(() => ({ titles: count })) });
        await client.askUntilFresh(question, 'a title was added');
      },
    };
  },
};
