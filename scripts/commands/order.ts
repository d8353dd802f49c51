import { type Command, InvalidArgumentError } from 'commander';
import { toNumber } from '../options.ts';

const MAX_RUNS = 1000;
const MAX_TIMEOUT_SECONDS = 600;

export interface OrderOptions {
  predict?: string;
  runs?: number;
  timeout: number;
  json?: boolean;
}

function toRuns(text: string): number {
  const runs = toNumber(text);
  if (Number.isInteger(runs) && runs >= 1 && runs <= MAX_RUNS) return runs;
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MAX_RUNS}.`);
}

function toTimeout(text: string): number {
  const seconds = toNumber(text);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new InvalidArgumentError(`It must be above 0 and at most ${MAX_TIMEOUT_SECONDS}.`);
}

export function order(program: Command): void {
  program
    .command('order')
    .description('predict the order of callbacks, then see where each one ran')
    .argument('[name|file|list]', 'default: every puzzle in turn')
    .option('--predict <letters>', "a puzzle's answer, instead of being asked")
    .option('--runs <count>', 'processes per module system (default: up to 30)', toRuns)
    .option('--timeout <seconds>', 'stop a process after this long', toTimeout, 3)
    .option('--json', 'print the result as JSON and nothing else')
    .action(async (name: string | undefined, options: OrderOptions) =>
      (await import('../run-order.ts')).runOrder(name, options),
    );
}
