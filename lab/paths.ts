import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';

const require = createRequire(import.meta.url);

export const packageRoot: string = dirname(require.resolve('looplab/package.json'));
export const version: string = require('looplab/package.json').version;

export function inPackage(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

/** Resolves a path from where the user typed it. `npm run` moves to the package's root and leaves INIT_CWD behind. */
export function fromUser(path = '.'): string {
  const { INIT_CWD, npm_config_local_prefix: npmRoot } = process.env;
  const movedByNpm = INIT_CWD !== undefined && npmRoot === packageRoot && process.cwd() === packageRoot;
  return resolve(movedByNpm ? INIT_CWD : '.', path);
}
