// A second opinion: the same trial with clinic wrapped around the target.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, isAbsolute, join } from 'node:path';
import { UsageError } from '../errors.ts';
import { fromUser, packageRoot } from '../paths.ts';
import { unknownName } from '../suggest.ts';
import type { TrialPlan } from './plan.ts';

/** Our names for clinic's commands. */
const TOOLS = new Map([
  ['doctor', 'doctor'],
  ['flame', 'flame'],
  ['heap', 'heapprofiler'],
]);
/** Without these, clinic reports its use and looks for updates. */
export const CLINIC_OFFLINE = { NO_INSIGHT: '1', NO_UPDATE_NOTIFIER: '1' };
/** A flame graph of a long trial takes minutes to build. */
const ANALYSIS_MS = 300_000;

function clinicBin(): string {
  try {
    return createRequire(import.meta.url).resolve('clinic/bin.js', { paths: [fromUser(), packageRoot] });
  } catch {
    throw new UsageError('--clinic needs clinic, which is not installed. Add it with: npm install --save-dev clinic');
  }
}

/** The words that start a command under one of clinic's tools. */
export function clinicCommand(tool: string, dest: string): string[] {
  if (/^bubble/.test(tool)) {
    throw new UsageError(
      'clinic bubbleprof hangs on the Node versions that looplab supports. Use --clinic doctor, flame or heap.',
    );
  }
  const name = TOOLS.get(tool);
  if (!name) throw new UsageError(`${unknownName('clinic tool', tool, [...TOOLS.keys()])} Use doctor, flame or heap.`);
  return [process.execPath, clinicBin(), name, '--open=false', '--dest', dest, '--'];
}

function nodeWords(command: string | string[]): string[] {
  const words = typeof command !== 'string' ? command : /^[\w\s./=:@-]+$/.test(command) ? command.split(/\s+/) : [''];
  if (/^node(\.exe)?$/.test(basename(words[0]))) return words;
  throw new UsageError('clinic runs only a plain node command. Start the service as: -- node server.js');
}

/** Refuses at once what clinic could not run. The returned function makes the trial, given a run's folder. */
export function underClinic(
  tool: string,
  plan: TrialPlan,
  probe: string,
): (runDir: string, folder: string) => TrialPlan {
  clinicCommand(tool, '');
  const [node, ...args] = nodeWords(plan.target.command);
  return (runDir, folder) => ({
    ...plan,
    // Two samplers would share one signal.
    findCulprits: false,
    target: {
      // The heap profiler replaces NODE_OPTIONS, and with it the probe.
      command: [...clinicCommand(tool, join(runDir, folder)), node, '--require', probe, ...args],
      // clinic writes scratch files where it runs, and the demo server's folder may be inside node_modules.
      cwd: isAbsolute(args[0] ?? '') && plan.target.cwd === packageRoot ? runDir : plan.target.cwd,
      env: { ...plan.target.env, ...CLINIC_OFFLINE },
      port: plan.target.port,
    },
    instrument: {
      name: `clinic ${tool}`,
      async collect(target) {
        await target.stop(ANALYSIS_MS, 'SIGINT');
        const files = readdirSync(runDir, { recursive: true, encoding: 'utf8' });
        const report = files.find((file) => file.startsWith(join(folder, '/')) && /\.clinic-\w+\.html$/.test(file));
        if (!report) throw await target.failure(`clinic ${tool} wrote no report.`);
        return report;
      },
    },
  });
}
