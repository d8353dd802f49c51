import { basename } from 'node:path';
import { describeEnvironment } from './environment.ts';
import type { Lab } from './lab.ts';
import type { RunObserver } from './observer.ts';
import type { TrialPlan } from './plan.ts';
import { FORMAT_VERSION, type RunRecord, type Settings, type Trial } from './record.ts';
import { createRunFolder, saveRecord } from './store.ts';
import { runTrial, TrialFailure } from './trial.ts';

/** A series of trials and their record, which is saved after each, so that even a killed lab loses only the last. */
export class Run {
  readonly lab: Lab;
  readonly dir: string;
  readonly record: RunRecord;
  readonly observers: RunObserver[];

  static async open(lab: Lab, settings: Settings, outDir: string, observers: RunObserver[]): Promise<Run> {
    const startedAt = new Date();
    const dir = await createRunFolder(outDir, settings.scenario, startedAt);
    const run = new Run(lab, dir, observers, {
      formatVersion: FORMAT_VERSION,
      id: basename(dir),
      startedAt: startedAt.toISOString(),
      status: 'running',
      error: null,
      environment: describeEnvironment(),
      settings,
      expectations: [],
      budgets: [],
      trials: [],
      comparisons: [],
    });
    await run.save();
    for (const observer of observers) await observer.runStarted?.(run.record);
    return run;
  }

  private constructor(lab: Lab, dir: string, observers: RunObserver[], record: RunRecord) {
    this.lab = lab;
    this.dir = dir;
    this.observers = observers;
    this.record = record;
  }

  async trial(plan: TrialPlan): Promise<Trial> {
    const trial = await runTrial(this.lab, plan, this.observers).catch(async (error) => {
      if (error instanceof TrialFailure && error.trial) await this.add(error.trial);
      throw error;
    });
    await this.add(trial);
    return trial;
  }

  async add(trial: Trial): Promise<void> {
    this.record.trials.push(trial);
    for (const observer of this.observers) observer.trialEnded?.(trial);
    await this.save();
  }

  /** Saves the record with a trial that is still going on. A full disk must not end it: the last save reports that. */
  async saveWith(unfinished: Trial): Promise<void> {
    await saveRecord(this.dir, { ...this.record, trials: [...this.record.trials, unfinished] }).catch(() => {});
  }

  save(): Promise<void> {
    return saveRecord(this.dir, this.record);
  }
}
