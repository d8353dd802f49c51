import { randomInt } from 'node:crypto';
import type { Exercise, Question } from '../exercise.ts';
import { book, loadEntries } from '../exercises/ledger/entries.ts';
import { equals, post, randomText } from '../grader/questions.ts';

export const ledger: Exercise = {
  name: 'ledger',
  title: 'Payments stutter at the end of the month',
  cause: 'blocking',
  hints: [
    'The entries are already in memory, so the export waits for nothing. Where does its time go?',
    'JSON.stringify cannot pause. It can be called on a few hundred entries at a time, and Fastify can send a stream.',
    "Return Readable.from() of an async generator that yields '[', the batches with commas between them, and ']'. Await setImmediate() after each batch: a fast client never makes the stream wait.",
  ],
  prepare() {
    const seed = randomInt(1000, 90_000);
    const entries = loadEntries(seed);
    function exportFrom(from: number): Question {
      const expected = (): string => JSON.stringify(entries.slice(from));
      const byValue = equals(() => JSON.parse(expected()));
      // Equal text spares the parsing of megabytes. Any other layout of the same values is right too.
      return { path: `/export?from=${from}`, fault: (body) => (body.toString() === expected() ? null : byValue(body)) };
    }
    return {
      env: { SEED: String(seed) },
      heavy: () => exportFrom(randomInt(2000)),
      async quiz(client) {
        const { length } = entries;
        const tail = length - randomInt(1000, 3000);
        await client.ask(exportFrom(tail), exportFrom(length - 1), exportFrom(length));
        const { id, memo, cents } = book(entries, `Café "${randomText(8)}" ],[`, randomInt(100_000));
        await client.ask({ ...post('/entries', { memo, cents }), fault: equals(() => ({ id })) });
        await client.askUntilFresh(exportFrom(tail), 'an entry was booked');
      },
    };
  },
};
