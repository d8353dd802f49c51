import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { looplab, root } from '../support.ts';

export const services = join(root, 'test/diagnose/services');

/** Diagnoses one of the services. `options` and `command` are words with spaces between them. */
export async function trialOf(options, command, seconds, cwd = services) {
  const brief = [
    '--warmup',
    `${seconds / 4}`,
    '--duration',
    `${seconds}`,
    '--connections',
    '2',
    '--cwd',
    cwd,
    '--json',
  ];
  const { stdout, stderr } = await looplab(['diagnose', ...brief, ...options.split(' '), '--', ...command.split(' ')]);
  const trial = stdout && JSON.parse(stdout).trials[0];
  if (!trial) throw new Error(stderr);
  return trial;
}

/** Each service marks its costly lines with a comment. */
export function markedLine(file, name) {
  return (
    readFileSync(join(services, file), 'utf8')
      .split('\n')
      .findIndex((line) => line.endsWith(`// line of ${name}`)) + 1
  );
}

export function expectCulprit({ diagnosis }, cause, file, name, more = {}) {
  expect({ cause: diagnosis.cause, culprit: diagnosis.culprits[0] }).toMatchObject({
    cause,
    culprit: { function: name, file, line: markedLine(file, name), ...more },
  });
}
