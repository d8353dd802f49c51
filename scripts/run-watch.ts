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
/** A terminal sends these to a whole process group. */
const FROM_TERMINAL: NodeJS.Signals[] = ['SIGINT', 'SIGQUIT'];
/** A supervisor's SIGKILL usually follows its SIGTERM after 10 s, and the record must be saved by then. */
const STUCK_MS = 5000;

function pass(target: Target | undefined, signal: NodeJS.Signals): void {
  if (FROM_TERMINAL.includes(signal)) target?.signal(signal);
  else target?.forward(signal);
}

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
        pass(target, signal);
      });
    }
    let stalledMs = 0;
    const stallMeter: RunObserver = {
      slice(_, { loopDelay }) {
        stalledMs = loopDelay?.max ?? 0;
      },
    };
    // A stuck loop cannot handle a signal, so a second Ctrl-C, or a SIGTERM that it sits out, is for the lab.
    let gaveUp = false;
    const abandoned = (): boolean =>
      (gaveUp ||=
        received.filter(({ signal }) => signal === 'SIGINT').length > 1 ||
        received.some(({ signal, at }) => signal === 'SIGTERM' && Math.min(now() - at, stalledMs) > STUCK_MS));

    await conduct(
      lab,
      {
        settings,
        observers: [greeting, stallPrinter(), stallMeter],
        output: process.stderr,
        async work(run) {
          target = await Target.start(lab.workspace, { ...spec, output: options.json ? 'stderr' : 'inherit' }, true);
          for (const { signal } of received) pass(target, signal);
          const plan = {
            variant: settings.variants[0].name,
            durationMs: settings.durationMs,
            abandoned,
            keep: run.saveWith.bind(run),
          };
          const trial = await watchTarget(lab, target, plan, run.observers);
          const { exit } = target;
          lab.retire(target, abandoned() ? 0 : undefined);
          if (exit?.error) throw new LabError(`The target ${describeExit(exit)}.`);
          if (trial) await run.add(trial);
          else console.error('looplab: the command opened no HTTP server, so nothing was measured.');
          if (exit || abandoned())
            process.exitCode = exitCodeOf(exit ?? { code: null, signal: received[received.length - 1].signal });
        },
      },
      options,
    );
  }, false);
}
