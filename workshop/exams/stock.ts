import { randomInt } from 'node:crypto';
import { closeSync, ftruncateSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { Exercise, Question } from '../exercise.ts';
import { equals, pick, refused } from '../grader/questions.ts';

/** 160 MB. The file is sparse, so it takes next to no disk. */
const ARTICLES = 40 * 2 ** 20;

export const stock: Exercise = {
  name: 'stock',
  title: 'Health checks time out while people shop',
  cause: 'blocking',
  hints: [
    '/health does no work, so it can only be waiting for its turn. What does a stock request do before it lets go?',
    'An `async` function is not asynchronous by itself. Look in warehouse.ts for a call whose name ends in Sync.',
    'Use node:fs/promises: `readFile`, or better `open` and then `read` for just the four bytes. A cache passes too, if it notices when the file changes.',
  ],
  prepare(dataDir) {
    const file = join(dataDir, 'stock.bin');
    const counts = new Map<number, number>();
    function restock(articles: number[]): void {
      const descriptor = openSync(file, 'r+');
      ftruncateSync(descriptor, ARTICLES * 4);
      const bytes = Buffer.alloc(4);
      for (const article of articles) {
        counts.set(article, randomInt(1, 1_000_000));
        bytes.writeUInt32LE(counts.get(article) ?? 0);
        writeSync(descriptor, bytes, 0, 4, article * 4);
      }
      closeSync(descriptor);
    }
    const level = (article: number): Question => ({
      path: `/stock/${article}`,
      fault: equals(() => ({ article, inStock: counts.get(article) })),
    });
    const stocked = [1, ARTICLES - 1, ...Array.from({ length: 300 }, () => randomInt(ARTICLES))];
    writeFileSync(file, '');
    restock(stocked);
    return {
      heavy: () => level(pick(stocked)),
      async quiz(client) {
        await client.ask(level(ARTICLES - 1), refused(404, { path: `/stock/${ARTICLES}` }));
        restock([ARTICLES - 1]);
        await client.askUntilFresh(level(ARTICLES - 1), 'stock.bin changed');
      },
    };
  },
};
