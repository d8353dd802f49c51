import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of a program on PATH. A missing one fails the test: nothing is skipped. */
export function program(name) {
  const path = (process.env.PATH ?? '')
    .split(delimiter)
    .map((dir) => join(dir, name))
    .find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new Error(
    `The integration tests need ${name}, which is not on PATH. Install it from its makers, or on Debian 12 run:\n` +
      '  export PATH="$(.ci/install-tools):$PATH"',
  );
}
