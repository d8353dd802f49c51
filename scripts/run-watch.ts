import { constants } from 'node:os';
import { now } from '../lab/clock.ts';
import { LabError } from '../lab/errors.ts';
import { stallPrinter } from '../lab/report/terminal/stalls.ts';
import type { RunObserver } from '../lab/run/observer.ts';
import type { Settings } from '../lab/run/record.ts';
import { watchTarget } from '../lab/run/watch.ts';
import { describeExit, type Exit, Target, type TargetSpec } from '../lab/target/target.ts';
import type { Workspace } from '../lab/target/workspace.ts';
import { conduct, ENDING_SIGNALS, withLab } from './conduct.ts';
import type { OutputOptions } from './options.ts';

const FORWARDED: NodeJS.Signals[] = [...ENDING_SIGNALS, 'SIGQUIT', 'SIGUSR2'];
/** npm passes on a Ctrl-C that the terminal has already sent to the lab as well. */
const ECHO_MS = 500;

/** As a shell reports it. */
function exitCodeOf({ code, signal }: Exit): number {
  return code ?? 128 + (signal ? constants.signals[signal] : 0);
}

/** Runs a target with no load, passing its output, signals and exit code through. */
export async function runWatch(
  settings: Settings,
  specOf: (workspace: Workspace) => Promise<TargetSpec>,
  options: OutputOptions,
  greeting: RunObserver,
): Promise<void> {
  await withLab(async (lab) => {
    const spec = await specOf(lab.workspace);
    let target: Target | undefined;
    const received: { signal: NodeJS.Signals; at: number }[] = [];
    for (const signal of FORWARDED) {
      process.on(signal, () => {
        if (received.some((each) => each.signal === signal && now() - each.at < ECHO_MS)) return;
        received.push({ signal, at: now() });
        target?.signal(signal);
      });
    }
    // A stuck loop cannot handle a signal, so the second Ctrl-C is for the lab.
    const abandoned = (): boolean => received.filter(({ signal }) => signal === 'SIGINT').length > 1;

    await conduct(
      lab,
      {
        settings,
        observers: [greeting, stallPrinter()],
        output: process.stderr,
        async work(run) {
          target = await Target.start(lab.workspace, { ...spec, output: options.json ? 'stderr' : 'inherit' }, true);
          for (const { signal } of received) target.signal(signal);
          const plan = { variant: settings.variants[0].name, durationMs: settings.durationMs, abandoned };
          const trial = await watchTarget(lab, target, plan, run.observers);
          const { exit } = target;
          lab.retire(target, abandoned() ? 0 : undefined);
          if (exit?.error) throw new LabError(`The target ${describeExit(exit)}.`);
          if (trial) await run.add(trial);
          else console.error('looplab: the command opened no HTTP server, so nothing was measured.');
          if (exit || abandoned()) process.exitCode = exitCodeOf(exit ?? { code: null, signal: 'SIGINT' });
        },
      },
      options,
    );
  }, false);
}
