import type { Command } from 'commander';
import { addOutputOptions, type OutputOptions, toNumber } from '../options.ts';

const DEFAULT_PORT = 3000;

export function serve(program: Command): void {
  const command = program
    .command('serve')
    .description('run the demo server alone, with an index of its routes')
    .option('--port <port>', `default: PORT, else ${DEFAULT_PORT} or a free one`, toNumber)
    .option('--duration <seconds>', 'stop after this long (default: at Ctrl-C)', toNumber);
  addOutputOptions(command).action(async (options: OutputOptions & { port?: number; duration?: number }) => {
    const [{ importBuiltIns }, { typedScenario }, { demoTarget, settingsOf }, { runWatch }, { freePort }] =
      await Promise.all([
        import('../../lab/run/scenario-files.ts'),
        import('../scenario-input.ts'),
        import('../../lab/run/plan.ts'),
        import('../run-watch.ts'),
        import('../../lab/target/free-port.ts'),
      ]);
    const lessons = [...new Set((await importBuiltIns()).flatMap(({ demo }) => demo ?? []))];
    const scenario = typedScenario(
      { demo: lessons[0], variants: [{ name: 'demo' }] },
      { ...options, port: options.port ?? (Number(process.env.PORT) || undefined) },
    );
    const port = await freePort(scenario.port ?? DEFAULT_PORT, scenario.port !== undefined);
    await runWatch(
      settingsOf('serve', { ...scenario, name: 'demo' }, false),
      (workspace) => demoTarget(workspace, lessons, { PORT: String(port) }),
      options,
      {
        trialStarted: ({ origin }) =>
          console.error(`The demo server's routes are listed at ${origin}/ (Ctrl-C stops it)`),
      },
    );
  });
}
