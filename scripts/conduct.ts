// What every command that runs a target does around its trials: signals, observers, saving, printing, the exit code.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { judgeBudgets } from '../lab/analysis/budgets.ts';
import { EXIT, messageOf } from '../lab/errors.ts';
import { plural } from '../lab/format.ts';
import { fromUser, inPackage } from '../lab/paths.ts';
import { REPORT_FILE, saveReport } from '../lab/report/html.ts';
import { budgetLines } from '../lab/report/terminal/budgets.ts';
import { renderRun } from '../lab/report/terminal/run.ts';
import { paint, paragraph } from '../lab/report/terminal/style.ts';
import { Lab } from '../lab/run/lab.ts';
import type { RunObserver } from '../lab/run/observer.ts';
import type { RunRecord, Settings } from '../lab/run/record.ts';
import { Run } from '../lab/run/run.ts';
import { RECORD_FILE } from '../lab/run/store.ts';
import type { OutputOptions } from './options.ts';
import { telemetryObservers } from './telemetry.ts';

export const ENDING_SIGNALS: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export interface Job {
  settings: Settings;
  observers: RunObserver[];
  /** Judged once the trials are complete. One that is missed makes the exit code 3. */
  budgets?: string[];
  /** Runs the trials. */
  work(run: Run): Promise<void>;
  /** Adds to the record what follows from its trials, also after an interruption. */
  conclude?(record: RunRecord): void;
  /** The terminal report, where it is not the usual one. */
  render?(record: RunRecord): string;
  /** Where the report goes. The default is stdout. */
  output?: NodeJS.WritableStream;
}

/** Opens the lab for `use`. The first Ctrl-C interrupts its trials, unless `use` handles signals itself. */
export async function withLab<Result>(use: (lab: Lab) => Promise<Result>, interruptible = true): Promise<Result> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  if (interruptible) for (const signal of ENDING_SIGNALS) process.on(signal, interrupt);
  const lab = await Lab.open(interruption.signal);
  try {
    return await use(lab);
  } finally {
    await lab.close();
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt);
  }
}

/** A path as the user would type it. */
export function shownPath(path: string): string {
  const near = relative(fromUser(), path);
  return near.startsWith('../..') ? path : near;
}

function closingLines({ record, dir }: Run): string {
  const { settings, status, trials } = record;
  const files: [string, string | null][] = [
    ['Read', settings.source && inPackage(settings.source)],
    ...trials.map(({ attachment }): [string, string | null] => ['Clinic', attachment && join(dir, attachment)]),
    ['Record', join(dir, RECORD_FILE)],
    ['Report', existsSync(join(dir, REPORT_FILE)) ? join(dir, REPORT_FILE) : null],
  ];
  return [
    ...(status === 'interrupted'
      ? [paragraph(`Interrupted. The record keeps ${plural(trials.length, 'finished trial')}.`)]
      : []),
    ...files.flatMap(([label, path]) => (path ? [`${paint.dim(`${label}:`.padEnd(8))}${shownPath(path)}`] : [])),
  ].join('\n');
}

/** Runs a job to a saved and printed record, however its trials end. A failure is thrown only after that. */
export async function conduct(lab: Lab, job: Job, options: OutputOptions): Promise<RunRecord> {
  const observers = [...job.observers];
  observers.push(
    ...(await telemetryObservers(options, options.json ? process.stderr : (job.output ?? process.stdout))),
  );
  if (options.live) observers.push(...(await (await import('./live.ts')).liveObservers(options.livePort, lab.signal)));
  const run = await Run.open(lab, job.settings, fromUser(options.out), observers);
  const { record } = run;
  const failures: unknown[] = [];
  await job.work(run).catch((error) => lab.signal.aborted || failures.push(error));
  record.status = lab.signal.aborted ? 'interrupted' : failures.length > 0 ? 'failed' : 'complete';
  record.error = failures.length > 0 ? messageOf(failures[0]) : null;
  job.conclude?.(record);
  if (record.status === 'complete') record.budgets = judgeBudgets(job.budgets ?? [], record);
  for (const observer of observers) observer.runEnding?.();

  const worthKeeping = record.trials.length > 0 || record.status === 'interrupted';
  if (worthKeeping)
    await run
      .save()
      .then(() => saveReport(run.dir, record))
      .catch((error) => failures.push(error));
  else await rm(run.dir, { recursive: true, force: true });
  if (options.json) {
    process.stdout.write(`${JSON.stringify(record)}\n`);
    if (record.budgets.length > 0) console.error(budgetLines(record));
  } else if (worthKeeping) {
    const text = [(job.render ?? renderRun)(record), budgetLines(record), closingLines(run)]
      .filter(Boolean)
      .join('\n\n');
    (job.output ?? process.stdout).write(`${text}\n`);
  }
  await Promise.all(observers.map((observer) => observer.runEnded?.(record)));

  if (failures.length > 0) throw failures[0];
  if (record.status === 'interrupted') process.exitCode = EXIT.interrupted;
  if (record.budgets.some(({ met }) => !met)) process.exitCode = EXIT.unmet;
  return record;
}
