#!/usr/bin/env node
// The command line. Each command loads what it needs only when it runs, which keeps --help quick.
import { Command, CommanderError } from 'commander';
import { EXIT, LabError } from '../lab/errors.ts';
import { version } from '../lab/paths.ts';
import { capacity } from './commands/capacity.ts';
import { diagnose } from './commands/diagnose.ts';
import { exportCommand } from './commands/export.ts';
import { order } from './commands/order.ts';
import { report } from './commands/report.ts';
import { scenario } from './commands/scenario.ts';
import { serve } from './commands/serve.ts';
import { study } from './commands/study.ts';
import { watch } from './commands/watch.ts';
import { workshop } from './commands/workshop.ts';
import { refuseSwallowedOptions } from './npm-options.ts';

const program = new Command('looplab')
  .description('A load-testing lab for the Node.js event loop')
  .version(version)
  .exitOverride()
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .hook('preSubcommand', (_, command) => refuseSwallowedOptions(command));

scenario(program);
diagnose(program);
watch(program);
study(program);
capacity(program);
report(program);
exportCommand(program);
serve(program);
workshop(program);
order(program);

// A reader such as `head` may leave early. The run still ends properly and saves its record.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  } else if (error instanceof LabError) {
    console.error([error.message, error.detail].filter(Boolean).join('\n'));
    process.exitCode = error.exitCode;
  } else {
    throw error;
  }
}
