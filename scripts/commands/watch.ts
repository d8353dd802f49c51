import type { Command } from 'commander';
import { UsageError } from '../../lab/errors.ts';
import { addOutputOptions, type OutputOptions, toNumber } from '../options.ts';

const MAX_SECONDS = 30 * 86_400;

export function watch(program: Command): void {
  const command = program
    .command('watch')
    .description("print a service's stalls as they happen, with no load")
    .usage('[options] -- <command…>')
    .argument('<command...>')
    .option('--cwd <dir>', 'where to run the command')
    .option('--duration <seconds>', 'stop after this long (default: at Ctrl-C)', toNumber);
  addOutputOptions(command).action(
    async (words: string[], options: OutputOptions & { cwd?: string; duration?: number }) => {
      const { cwd, duration } = options;
      if (duration !== undefined && (duration < 0.1 || duration > MAX_SECONDS))
        throw new UsageError('--duration must be from 0.1 s to 30 days.');
      const [{ commandOf, typedScenario }, { settingsOf, targetOf }, { runWatch }] = await Promise.all([
        import('../scenario-input.ts'),
        import('../../lab/run/plan.ts'),
        import('../run-watch.ts'),
      ]);
      const scenario = { ...typedScenario({ command: commandOf(words) }, { cwd }), durationSeconds: duration };
      // Traffic comes from elsewhere, so a PORT that the user has set stays.
      if (process.env.PORT) scenario.env = { PORT: process.env.PORT };
      await runWatch(
        settingsOf('watch', scenario, false),
        (workspace) => targetOf(workspace, scenario, scenario.variants[0]),
        options,
        {
          trialStarted: ({ origin }) => console.error(`looplab: watching ${origin}`),
        },
      );
    },
  );
}
