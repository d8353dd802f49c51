import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UsageError } from '../errors.ts';
import type { StreamSpec } from '../load/protocol.ts';
import { inPackage, packageRoot } from '../paths.ts';
import { maskCommand } from '../secrets.ts';
import type { Target, TargetSpec } from '../target/target.ts';
import type { Workspace } from '../target/workspace.ts';
import type { Settings } from './record.ts';
import { bystanderOf, describeRequest, loadOf } from './requests.ts';
import type { Scenario, Variant } from './scenario.ts';

const DEFAULTS = { durationSeconds: 4, warmupSeconds: 1, timeoutSeconds: 10, startTimeoutSeconds: 30 };
const RECORDED_REQUESTS = 20;

/** A second profiler that the target's command starts. */
export interface Instrument {
  name: string;
  /** Ends the target so that the profiler writes its report, and gives that file, relative to the record. */
  collect(target: Target): Promise<string>;
}

/** Everything that the trial runner needs for one trial. */
export interface TrialPlan {
  variant: string;
  round: number;
  target: TargetSpec;
  load: StreamSpec;
  bystander: StreamSpec | null;
  warmupMs: number;
  durationMs: number;
  timeoutMs: number;
  startTimeoutMs: number;
  /** Samples stacks in stalls. It costs a stalled target a few percent, so comparisons turn it off. */
  findCulprits: boolean;
  instrument?: Instrument;
  /** Runs once the target listens, before any load. */
  beforeLoad?(origin: string): Promise<void>;
  /** Runs once the load has stopped, while the target still listens. */
  afterLoad?(): Promise<void>;
}

export function timesOf(
  scenario: Scenario,
): Pick<TrialPlan, 'warmupMs' | 'durationMs' | 'timeoutMs' | 'startTimeoutMs'> {
  const ms = (key: keyof typeof DEFAULTS): number => Math.round((scenario[key] ?? DEFAULTS[key]) * 1000);
  return {
    warmupMs: ms('warmupSeconds'),
    durationMs: ms('durationSeconds'),
    timeoutMs: ms('timeoutSeconds'),
    startTimeoutMs: ms('startTimeoutSeconds'),
  };
}

const lessonFile = (demo: string): string => `server/lessons/${demo}.ts`;

/** The demo server with the routes of the given lessons, compiled afresh so that an edit takes effect at once. */
export async function demoTarget(
  workspace: Workspace,
  lessons: string[],
  env: Record<string, string> = {},
): Promise<TargetSpec> {
  const missing = lessons.map(lessonFile).find((file) => !existsSync(inPackage(file)));
  if (missing) throw new UsageError(`The demo server has no ${missing}.`);
  const main = join(await workspace.compiled(inPackage('server')), 'main.js');
  const tmp = join(workspace.dir, 'tmp');
  return { command: [process.execPath, main, ...lessons], cwd: packageRoot, env: { TMPDIR: tmp, TEMP: tmp, ...env } };
}

export async function targetOf(workspace: Workspace, scenario: Scenario, variant: Variant): Promise<TargetSpec> {
  const env = { ...scenario.env, ...variant.env };
  const command = variant.command ?? scenario.command;
  if (!command) return demoTarget(workspace, [scenario.demo as string], env);
  const cwd = resolve(scenario.dir, variant.cwd ?? scenario.cwd ?? '.');
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`There is no folder ${cwd} to run the target in.`);
  // V8 reports real paths.
  return { command, cwd: realpathSync(cwd), env, port: scenario.port };
}

export async function planTrial(
  workspace: Workspace,
  scenario: Scenario,
  variant: Variant,
  round = 1,
): Promise<TrialPlan> {
  return {
    variant: variant.name,
    round,
    target: await targetOf(workspace, scenario, variant),
    load: loadOf(scenario, variant),
    bystander: bystanderOf(scenario),
    findCulprits: true,
    ...timesOf(scenario),
  };
}

/** What the record says of a scenario. With `loaded` false, the traffic comes from elsewhere. */
export function settingsOf(mode: string, scenario: Scenario, loaded = true): Settings {
  const { warmupMs, durationMs, timeoutMs } = timesOf(scenario);
  const bystander = bystanderOf(scenario);
  return {
    mode,
    scenario: scenario.name,
    summary: scenario.summary ?? null,
    lesson: scenario.lesson ?? null,
    source: scenario.demo && loaded ? lessonFile(scenario.demo) : null,
    durationMs: loaded || scenario.durationSeconds ? durationMs : null,
    warmupMs: loaded ? warmupMs : 0,
    timeoutMs,
    bystander: bystander && { request: describeRequest(bystander.requests[0]), rate: bystander.rate },
    variants: scenario.variants.map((variant) => ({
      name: variant.name,
      command: maskCommand(variant.command ?? scenario.command ?? 'the demo server'),
      requests: loaded
        ? [...new Set(loadOf(scenario, variant).requests.map(describeRequest))].slice(0, RECORDED_REQUESTS)
        : [],
    })),
  };
}
