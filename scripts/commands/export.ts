import { Argument, type Command } from 'commander';
import type { ExportOptions } from '../export-k6.ts';
import { addLoadOptions, repeated, toNumber } from '../options.ts';

export function exportCommand(program: Command): void {
  const command = program
    .command('export')
    .description("write a scenario's load as a k6 script and manifest")
    .addArgument(new Argument('<format>').choices(['k6']))
    .argument('[name|file]', 'a scenario; with none, give --path')
    .option('--variant <name>', 'whose load to write (default: the first)')
    .option('--budget <"metric<limit">', 'make it a threshold; repeatable', repeated)
    .option('--parallelism <count>', "the manifest's number of pods (default: 2)", toNumber)
    .option('--out <dir>', 'where to write the files', 'k6');
  addLoadOptions(command).action(async (_format: string, name: string | undefined, options: ExportOptions) =>
    (await import('../export-k6.ts')).runExport(name, options),
  );
}
