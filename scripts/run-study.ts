import { randomInt } from 'node:crypto';
import { METRICS } from '../lab/analysis/metrics.ts';
import { EXIT, UsageError } from '../lab/errors.ts';
import { formatSpan, plural } from '../lab/format.ts';
import { gateFailures } from '../lab/report/study.ts';
import { progress } from '../lab/report/terminal/progress.ts';
import { gateLines, renderStudy } from '../lab/report/terminal/study.ts';
import { settingsOf } from '../lab/run/plan.ts';
import { bystanderOf, loadOf } from '../lab/run/requests.ts';
import type { Scenario } from '../lab/run/scenario.ts';
import { judgedMetrics } from '../lab/study/judge.ts';
import { conclude, type Design, runRounds } from '../lab/study/rounds.ts';
import { defaultRounds, durationFor } from '../lab/study/timing.ts';
import { unknownName } from '../lab/suggest.ts';
import { conduct, withLab } from './conduct.ts';
import { parseSweep, prepare, refuseUnmeasured, sidesScenario } from './study-input.ts';
import type { StudyOptions } from './study-options.ts';

/** A longer trial is hardly less noisy, so many short trials find more than a few long ones. See docs/studies.md. */
const DEFAULTS = { durationMs: 1100, warmupSeconds: 0.4 };
const MAX_TRIALS = 2000;
const EXAMPLE = 'For example: looplab study --path /work --before "node old.js" --after "node new.js"';

function designOf(scenario: Scenario, options: StudyOptions): Omit<Design, 'rounds'> {
  const { rounds, seed = randomInt(1_000_000), metric, sweep, git, failOn } = options;
  const sides = git === undefined ? scenario.variants.length : 2;
  if (sides < 2)
    throw new UsageError(`A study needs two sides: variants, --before and --after, --git or --sweep.\n${EXAMPLE}`);
  if (rounds && sides * rounds > MAX_TRIALS)
    throw new UsageError(`${rounds} rounds of ${sides} variants are over ${MAX_TRIALS} trials. Lower --rounds.`);
  if (metric !== undefined && !METRICS.has(metric))
    throw new UsageError(`--metric: ${unknownName('metric', metric, [...METRICS.keys()])}`);
  refuseUnmeasured(scenario, [metric ?? '', ...(scenario.budgets ?? [])]);
  return {
    seed,
    metrics: judgedMetrics(scenario.bystander !== undefined, metric),
    metric: metric ?? (scenario.bystander ? 'bystander.latencyMs.p99' : 'load.okPerSecond'),
    knob: sweep === undefined ? undefined : parseSweep(sweep),
    failOn: failOn ? [...new Set(['worse', failOn])] : [],
  };
}

/** Long enough for the p99 of each stream whose rate is known beforehand. */
function defaultSeconds(scenario: Scenario): number {
  const streams = [bystanderOf(scenario), ...scenario.variants.map((variant) => loadOf(scenario, variant))];
  const rates = streams.flatMap((stream) => stream?.rate ?? []);
  return durationFor(Math.min(...rates), DEFAULTS.durationMs) / 1000;
}

export async function runStudy(words: string[], options: StudyOptions): Promise<void> {
  const given = await sidesScenario(words, options, EXAMPLE);
  const outline = designOf(given, options);
  given.durationSeconds ??= defaultSeconds(given);
  given.warmupSeconds ??= DEFAULTS.warmupSeconds;

  await withLab(async (lab) => {
    const { scenario, plans, trialMs } = await prepare(lab, given, options);
    const design = { ...outline, rounds: options.rounds ?? defaultRounds(trialMs) };
    const trials = plans.length * design.rounds;
    const time = formatSpan(trials * trialMs);
    console.error(`${plural(design.rounds, 'round')} of ${plans.length} variants will take about ${time}.`);
    const record = await conduct(
      lab,
      {
        settings: settingsOf('study', scenario),
        observers: [progress(scenario.name, trials, true)],
        budgets: scenario.budgets,
        work: (run) => runRounds(run, plans, design),
        conclude: (each) => conclude(each, design),
        render: renderStudy,
      },
      options,
    );
    if (gateFailures(record).length === 0) return;
    if (options.json) console.error(gateLines(record));
    process.exitCode = EXIT.unmet;
  });
}
