import { pbkdf2 } from 'node:crypto';
import { promisify } from 'node:util';
import type { Exercise, Question } from '../exercise.ts';
import { difference, json, post, randomText, refused } from '../grader/questions.ts';

export const signUp: Exercise = {
  name: 'sign-up',
  title: 'The site freezes during a sign-up campaign',
  cause: 'blocking',
  hints: [
    'One step of a sign-up is meant to be slow. It need not be slow for everybody else. Which thread runs it?',
    'The hash in credentials.ts runs on the loop. Fewer iterations would weaken it, and the grader would notice.',
    'crypto.pbkdf2 takes the same arguments and a callback, and runs on the thread pool. Wrap it with util.promisify and await it.',
  ],
  prepare() {
    const salts = new Set<string>();
    function heavy(): Question {
      const [email, password] = [`${randomText(8)}@example.com`, randomText(16)];
      return {
        ...post('/accounts', { email, password }),
        fault: json(async (reply) => {
          const { salt } = reply;
          if (typeof salt !== 'string' || salt.length < 32) return 'the salt should be 16 random bytes, in hex';
          if (salts.has(salt)) return 'the salt was used before, and should be new for each account';
          salts.add(salt);
          const hash = await promisify(pbkdf2)(password, salt, 210_000, 64, 'sha512');
          if (reply.hash !== hash.toString('hex'))
            return 'the hash is not PBKDF2-SHA512 of this password and salt, with 210,000 iterations and 64 bytes';
          return difference(reply.email, email, 'email');
        }),
      };
    }
    return {
      heavy,
      quiz: (client) => client.ask(refused(400, post('/accounts', { password: randomText(7) })), heavy()),
    };
  },
};
