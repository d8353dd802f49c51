// Commands as this learner must type them: through npm in a checkout, through npx, or by the bin's name.
import { basename, relative } from 'node:path';
import { fromUser } from '../../lab/paths.ts';

const { npm_command: npmCommand, npm_lifecycle_event: script } = process.env;

/** Starts the lab with no npm script in between, which would take options for itself. */
function program(): string {
  if (npmCommand === 'exec') return 'npx looplab';
  const [, entry] = process.argv;
  return basename(entry) === 'looplab' ? 'looplab' : `node ${relative(fromUser(), entry).replace(/.*\s.*/, "'$&'")}`;
}

export function typed(words: string): string {
  return script === 'workshop' && /^workshop\b(?!.* --| run)/.test(words)
    ? `npm run ${words}`
    : `${program()} ${words}`;
}

/** Rewrites the commands in a task, which are written with the bin's name. */
export function withCommands(text: string): string {
  return text.replace(/\blooplab (workshop(?: run)?|diagnose|study)\b/g, (_, words) => typed(words));
}
