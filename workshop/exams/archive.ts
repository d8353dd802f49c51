import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliDecompress } from 'node:zlib';
import type { Exercise, Question } from '../exercise.ts';
import { pack } from '../exercises/archive/pack.ts';
import { statementOf } from '../exercises/archive/statement.ts';
import { equals, randomText } from '../grader/questions.ts';

function heavy(): Question {
  const account = randomInt(1_000_000, 9_000_000);
  return {
    path: `/archive/${account}`,
    async fault(body) {
      const statement = statementOf(account);
      const unpacked = await promisify(brotliDecompress)(body).catch(() => null);
      if (unpacked?.toString() !== statement)
        return "the reply does not unpack, as Brotli, to this account's statement";
      const { length } = await pack(statement);
      return body.length > length * 1.01 ? `the archive has ${body.length} bytes, and should have ${length}` : null;
    },
  };
}

export const archive: Exercise = {
  name: 'archive',
  title: 'A tiny page is slow, and the loop is idle',
  cause: 'threadpool',
  connections: 8,
  bystander: '/notice',
  hints: [
    'Measure before you change anything, with the diagnose command in the task. Loop delay is flat. Which figure is not?',
    "Asynchronous zlib and fs calls share libuv's pool: four threads and one queue. readFile joins that queue four times, and nine archives are in flight.",
    'Let at most three archives into the pool at once (you can import p-limit), or set UV_THREADPOOL_SIZE in service.env to more than are ever in flight. Setting it in code comes too late.',
  ],
  prepare(dataDir) {
    function newNotice(): Question {
      const notice = `Planned maintenance, reference ${randomText(10)}`;
      writeFileSync(join(dataDir, 'notice.txt'), notice);
      return { path: '/notice', fault: equals(() => ({ notice })) };
    }
    let current = newNotice();
    return {
      heavy,
      aside: () => current,
      async quiz(client) {
        await client.ask(current, heavy());
        current = newNotice();
        await client.askUntilFresh(current, 'notice.txt changed');
      },
    };
  },
};
