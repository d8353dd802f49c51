import type { Command } from 'commander';
import { distance } from 'fastest-levenshtein';
import { UsageError } from '../lab/errors.ts';

const PREFIX = 'npm_config_';

/**
 * `npm run scenario x --duration=2` hands the option to npm, which passes on only an npm_config_ variable, and may
 * leave its value behind as an argument. Running without it would give figures for settings that were not asked for.
 */
export function refuseSwallowedOptions(command: Command): void {
  const { npm_command: npmCommand, npm_lifecycle_event: script, npm_lifecycle_script: text } = process.env;
  if (!npmCommand?.startsWith('run') || !text?.includes('looplab')) return;
  const ours = [command, ...command.commands].flatMap(({ options }) => options.map((option) => option.name()));
  const swallowed = Object.keys(process.env)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length).replaceAll('_', '-'))
    .filter((name) =>
      ours.some((option) => distance(option, name) <= (option.length > 5 ? 2 : option.length > 3 ? 1 : 0)),
    );
  if (swallowed.length === 0) return;
  const flags = swallowed.map((name) => `--${name}`).join(', ');
  throw new UsageError(
    `npm kept ${flags} for itself. Put "--" before the options:\n  npm run ${script} -- … --${swallowed[0]} …`,
  );
}
