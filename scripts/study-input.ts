// The ways to name what `study` and `capacity` run: a scenario's variants, two commands, two git refs or a sweep.
import { rmdir } from 'node:fs/promises';
import { EXIT, LabError, UsageError } from '../lab/errors.ts';
import { fromUser } from '../lab/paths.ts';
import type { Lab } from '../lab/run/lab.ts';
import { planTrial, type TrialPlan } from '../lab/run/plan.ts';
import { LIMITS, type Scenario } from '../lab/run/scenario.ts';
import { createRunFolder } from '../lab/run/store.ts';
import { inCheckouts } from '../lab/study/checkouts.ts';
import { runSetup } from '../lab/study/setup.ts';
import type { Knob } from '../lab/study/sweep.ts';
import { rehearse } from '../lab/study/timing.ts';
import { commandOf, namedScenario, typedScenario } from './scenario-input.ts';
import type { SidesOptions } from './study-options.ts';

/** libuv takes anything else for 1 thread, or for 1,024, without a word. */
const isPoolSize = (value: string): boolean => /^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= 1024;

export function parseSweep(text: string): Knob {
  const [, name, list] = /^\s*([A-Za-z_]\w*)=(.*)$/s.exec(text) ?? [];
  const values = list?.split(',').map((value) => value.trim()) ?? [];
  if (values.length < 2 || values.includes(''))
    throw new UsageError('--sweep takes a variable and two or more values, such as UV_THREADPOOL_SIZE=1,2,4,8.');
  if (values.length > LIMITS.variants) throw new UsageError(`--sweep takes at most ${LIMITS.variants} values.`);
  const twice = values.find((value, i) => values.indexOf(value) !== i);
  if (twice !== undefined) throw new UsageError(`--sweep has the value ${twice} twice.`);
  const bad = values.find((value) => name === 'UV_THREADPOOL_SIZE' && !isPoolSize(value));
  if (bad !== undefined) throw new UsageError(`${name} must be a whole number from 1 to 1024, not ${bad}.`);
  return { name, values };
}

async function baseScenario(words: string[], options: SidesOptions, example: string): Promise<Scenario> {
  const dashes = process.argv.indexOf('--');
  const commandWords = dashes === -1 ? [] : process.argv.slice(dashes + 1);
  const [file, extra] = words.slice(0, words.length - commandWords.length);
  if (extra !== undefined) throw new UsageError(`Unexpected "${extra}". A command goes after "--".\n${example}`);
  if (options.before !== undefined && commandWords.length > 0)
    throw new UsageError('Use --before and --after, or a command after "--", not both.');
  const command = commandWords.length > 0 ? commandOf(commandWords) : options.before;
  if (file !== undefined)
    return namedScenario(file, command ? { cwd: '.', ...options } : options, command ? { command } : {});
  if (!command) throw new UsageError(`Give a scenario, or the command that starts the service.\n${example}`);
  if (options.path === undefined) throw new UsageError(`Give the route to load with --path.\n${example}`);
  return typedScenario({ command }, options);
}

/** The scenario with a variant for each side. Under --git it has one, until `prepare` makes the checkouts. */
export async function sidesScenario(words: string[], options: SidesOptions, example: string): Promise<Scenario> {
  const { before, after, git, sweep } = options;
  if ((before ?? after) !== undefined && !(before?.trim() && after?.trim()))
    throw new UsageError(`--before and --after go together, each with a command.\n${example}`);
  const ways = [before, git, sweep].filter((way) => way !== undefined);
  if (ways.length > 1) throw new UsageError('Change one thing at a time: use --before and --after, --git or --sweep.');
  if (git?.trim() === '') throw new UsageError('--git takes two refs, such as main..HEAD, or one.');
  const knob = sweep === undefined ? undefined : parseSweep(sweep);
  const scenario = await baseScenario(words, options, example);
  if (ways.length === 0) return scenario;

  const [base, ...rest] = scenario.variants;
  if (rest.length > 0 && options.variant !== undefined)
    throw new UsageError('With --before, --git or --sweep, --variant takes one name.');
  if (rest.length > 0) console.error(`Using the first variant, ${base.name}. Choose another with --variant.`);
  const command = base.command ?? scenario.command;
  // The lesson and the expectations are about the scenario's own variants.
  const single = { ...scenario, variants: [base], lesson: undefined, expect: undefined };
  if (git !== undefined) {
    if (!command) throw new UsageError('--git needs a command of your own: the demo server is not in your repository.');
    return single;
  }
  if (!knob) {
    const sides = Object.entries({ before, after });
    return { ...single, variants: sides.map(([name, line]) => ({ ...base, name, command: line })) };
  }
  if (new RegExp(`(^|[\\s;&|("'])${knob.name}=`).test([command].flat().join(' ')))
    throw new UsageError(`The command sets ${knob.name} itself, which would undo the sweep. Take it out.`);
  const variants = knob.values.map((value) => ({
    ...base,
    name: `${knob.name}=${value}`,
    env: { ...base.env, [knob.name]: value },
  }));
  return { ...single, variants };
}

class Interrupted extends LabError {
  override readonly exitCode: number = EXIT.interrupted;
}

/** Adds the likely reason where a target fails in a checkout. */
function withCheckoutHint(error: unknown): unknown {
  if (!(error instanceof LabError) || !/MODULE_NOT_FOUND|ENOENT|not found/.test(error.detail)) return error;
  const hint = 'A checkout has no ignored files, such as node_modules or .env. Make them with --setup "npm ci".';
  return new LabError(error.message, `${error.detail}\n${hint}`);
}

/** Makes the checkouts, runs --setup once in each folder, plans a trial of each variant, and times a trial. */
export async function prepare(
  lab: Lab,
  given: Scenario,
  { git, setup, out }: SidesOptions,
): Promise<{ scenario: Scenario; plans: TrialPlan[]; trialMs: number }> {
  // The run's own folder comes later, but a bad --out must not cost a set-up first.
  await rmdir(await createRunFolder(fromUser(out), given.name, new Date()));
  try {
    const scenario = git === undefined ? given : await inCheckouts(lab, given, git, console.error);
    const plans = await Promise.all(scenario.variants.map((variant) => planTrial(lab.workspace, scenario, variant)));
    for (const cwd of new Set(setup ? plans.map(({ target }) => target.cwd) : [])) {
      const sharing = plans.filter(({ target }) => target.cwd === cwd);
      const name = sharing.length === 1 ? sharing[0].variant : scenario.name;
      console.error(`Setting up ${name}`);
      await runSetup(lab, setup as string, cwd, name);
    }
    console.error('Timing a trial');
    const trialMs = await rehearse(lab, plans).catch((error) => {
      throw git === undefined ? error : withCheckoutHint(error);
    });
    return { scenario, plans, trialMs };
  } catch (error) {
    throw lab.signal.aborted ? new Interrupted('Interrupted before the first trial.') : error;
  }
}

/** Refuses metrics, or budgets on them, that need a bystander where there is none. */
export function refuseUnmeasured({ bystander }: Scenario, wanted: string[]): void {
  const lost = wanted.find((text) => !bystander && text.trim().startsWith('bystander.'));
  if (lost) throw new UsageError(`"${lost}" needs a bystander. Name a trivial route with --bystander.`);
}
