// Trim the white space from the end of a comment.
import type { FastifyInstance, FastifyRequest } from 'fastify';

type Comment = FastifyRequest<{ Body: string }>;

// The faulty pattern is quadratic, so this limit keeps its worst case under a second.
const comment = {
  bodyLimit: 16 * 1024,
  schema: { body: { type: 'string', minLength: 1 } },
  config: { example: { type: 'text/plain', body: 'Nice post   ' } },
};

export default async function regex(app: FastifyInstance): Promise<void> {
  // Faulty: on a long run of spaces that is not at the end, the match starts over from every one of them.
  app.post('/regex/backtracking', comment, async function trimWithBacktracking({ body }: Comment) {
    return { length: body.replace(/\s+$/, '').length };
  });

  // A match may start only at the first space of a run. (`trimEnd()` needs no pattern at all.)
  app.post('/regex/linear', comment, async function trimInOnePass({ body }: Comment) {
    return { length: body.replace(/(?<!\s)\s+$/, '').length };
  });
}
