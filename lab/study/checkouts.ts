// Turns one variant into two, each in its own temporary copy of the repository.
import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { UsageError } from '../errors.ts';
import type { Lab } from '../run/lab.ts';
import { targetOf } from '../run/plan.ts';
import type { Scenario, Variant } from '../run/scenario.ts';
import { copySide, hasUncommittedChanges, repositoryOf, type Side, sidesOf } from './git.ts';

const describe = ({ name, commit }: Side): string =>
  !commit ? `the ${name}` : commit.startsWith(name) ? name : `${name} (${commit.slice(0, 7)})`;

/** Both sides would run such a file from the user's own tree, and so look the same. */
function refuseOwnFiles(command: string | string[], root: string, copy: string): void {
  const words = typeof command === 'string' ? command.split(/[\s"']+/) : command;
  const own = words
    .map((word) => word.replace(/^[\w-]+=/, ''))
    .find((word) => word.startsWith(root + sep) && existsSync(join(copy, relative(root, word))));
  if (own) throw new UsageError(`--git runs the command in copies of the repository. Make ${own} a relative path.`);
}

export async function inCheckouts(
  lab: Lab,
  scenario: Scenario,
  range: string,
  tell: (line: string) => void,
): Promise<Scenario> {
  const [base] = scenario.variants;
  const { command, cwd } = await targetOf(lab.workspace, scenario, base);
  const root = await repositoryOf(cwd);
  const sides = await sidesOf(root, range);
  if (sides[0].commit === sides[1].commit) tell('Both sides are the same commit.');
  if (sides[1].commit && (await hasUncommittedChanges(root)))
    tell(`Your uncommitted changes are on neither side. To study them, use --git ${sides[0].name}`);

  const variants: Variant[] = [];
  for (const [i, side] of sides.entries()) {
    const copy = join(lab.workspace.dir, `side-${i}`);
    await copySide(root, side, copy);
    const inside = join(copy, relative(root, cwd));
    if (!existsSync(inside)) throw new UsageError(`--git: ${describe(side)} has no folder ${relative(root, cwd)}.`);
    refuseOwnFiles(command, root, copy);
    variants.push({ ...base, name: side.name, cwd: inside });
  }
  return { ...scenario, variants, summary: `${describe(sides[1])} against ${describe(sides[0])}` };
}
