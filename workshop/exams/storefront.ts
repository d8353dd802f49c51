import { randomInt } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Exercise, Question } from '../exercise.ts';
import { recommend } from '../exercises/storefront/recommend.ts';
import { PRODUCTS } from '../exercises/storefront/shop.ts';
import { voucherFor } from '../exercises/storefront/voucher.ts';
import { equals, post } from '../grader/questions.ts';

function heavy(): Question {
  const customer = randomInt(1_000_000);
  return {
    path: `/home/${customer}`,
    fault: equals(async () => ({ voucher: await voucherFor(customer), recommended: await recommend(customer) })),
  };
}

const health = (draining: boolean): Question => ({ path: '/health', fault: equals(() => ({ draining })) });

export const storefront: Exercise = {
  name: 'storefront',
  title: 'Every fix so far has changed nothing',
  cause: 'blocking',
  connections: 9,
  hints: [
    'Do not read for faults: run the diagnose command in the task, fix the line that it names, and run it again.',
    'A blocked loop feeds the pool too slowly to fill it, and keeps work that waits for a quiet moment from ever starting. Expect new causes once the first is gone.',
    'recommend.ts searches an array inside a loop: use a Set. voucher.ts fills the pool that /health needs: limit it. count.ts awaits millions of times and never gives the loop a turn: slice it, or count the past only once.',
  ],
  prepare: (dataDir) => ({
    heavy,
    async quiz(client) {
      const product = randomInt(1, PRODUCTS);
      const flag = join(dataDir, 'draining');
      await client.ask(health(false));
      writeFileSync(flag, '');
      await client.askUntilFresh(health(true), 'the file "draining" was made');
      rmSync(flag);
      await client.ask(
        { ...post('/sales', { product, quantity: 5 }), fault: equals(() => ({ recorded: true })) },
        heavy(),
      );
      await client.askUntilFresh({ path: '/bestseller', fault: equals(() => ({ product })) }, 'a sale');
    },
  }),
};
