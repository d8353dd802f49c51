// A study in words, for the terminal, Markdown and the page.
import { metricInfo } from '../analysis/metrics.ts';
import { P99_SAMPLES, sampleCount } from '../analysis/warnings.ts';
import { formatShare, plural } from '../format.ts';
import type { RunRecord, Trial } from '../run/record.ts';
import type { Comparison, Verdict } from '../run/study-record.ts';
import { changePhrase, listOf, roundsText } from './comparison.ts';

const labelOf = ({ metric }: Comparison): string => metricInfo(metric).label;
const labels = (comparisons: Comparison[]): string => listOf([...new Set(comparisons.map(labelOf))]);
const having = (comparisons: Comparison[], verdict: Verdict | null): Comparison[] =>
  comparisons.filter((each) => each.verdict === verdict);

/** The comparisons of each candidate. */
export function byCandidate(comparisons: Comparison[]): Comparison[][] {
  const candidates = new Set(comparisons.map(({ candidate }) => candidate));
  return [...candidates].map((name) => comparisons.filter(({ candidate }) => candidate === name));
}

/** One candidate against the baseline. */
export function candidateSentence(comparisons: Comparison[]): string {
  const [{ baseline, candidate }] = comparisons;
  const shown = (['worse', 'better'] as const)
    .filter((verdict) => having(comparisons, verdict).length > 0)
    .map((verdict) => `${verdict} on ${listOf(having(comparisons, verdict).map(changePhrase))}`);
  if (shown.length > 0) return `Against ${baseline}, ${candidate} is ${shown.join(', but ')}.`;
  if (comparisons.some(({ caveat }) => caveat === 'fails-more'))
    return `${candidate} looks faster than ${baseline}, but more of its requests fail, so it is not better.`;
  const [same, open] = [having(comparisons, 'equivalent'), having(comparisons, 'inconclusive')];
  if (same.length + open.length === 0) return `There is too little data to compare ${candidate} with ${baseline}.`;
  if (open.length === 0) return `${candidate} is equivalent to ${baseline} on ${labels(same)}.`;
  const rest = same.length > 0 ? `equivalent on ${labels(same)}, and inconclusive` : 'inconclusive';
  return `No difference is shown between ${baseline} and ${candidate}: ${rest} on ${labels(open)}.`;
}

/** A study's result in one sentence. */
export function studySentence({ comparisons, status }: RunRecord): string {
  const candidates = byCandidate(comparisons);
  if (candidates.length === 0)
    return status === 'running' ? 'The verdicts come after the last round.' : 'No round finished.';
  if (candidates.length === 1) return candidateSentence(comparisons);
  const standing = (own: Comparison[]): string => {
    const [better, worse] = [having(own, 'better').length > 0, having(own, 'worse').length > 0];
    if (better || worse)
      return better && worse ? 'better on some metrics and worse on others' : better ? 'better' : 'worse';
    return own.every(({ verdict }) => verdict === 'equivalent') ? 'equivalent' : 'not shown to differ';
  };
  const parts = [...new Set(candidates.map(standing))].map((text) => {
    const names = candidates.filter((own) => standing(own) === text).map(([{ candidate }]) => candidate);
    return `${listOf(names)} ${names.length > 1 ? 'are' : 'is'} ${text}`;
  });
  return `Against ${comparisons[0].baseline}, ${parts.join('; ')}.`;
}

/** How to read the figures. */
export function methodSentence({ study, sweep, comparisons }: RunRecord): string {
  if (!study || comparisons.length === 0) return '';
  const margins = [...new Set(comparisons.map(({ margin }) => margin))].map(
    (margin) => `${formatShare(margin)} for ${labels(comparisons.filter((each) => each.margin === margin))}`,
  );
  const correction = sweep
    ? 'Comparisons between values are corrected for their number, so that together they hold at 95%.'
    : `Each interval is at ${Number((study.confidence * 100).toFixed(3))}%, so that together they hold at 95%.`;
  return (
    `Figures are geometric means of ${plural(study.finishedRounds, 'round')} (seed ${study.seed}). ` +
    `${correction} ` +
    `The margin is ${margins.join('; ')}. Times are compared with 1 ms added to both sides.`
  );
}

function outlierNote(comparisons: Comparison[]): string | false {
  const rounds = [...new Set(comparisons.flatMap(({ outlierRounds }) => outlierRounds))].sort((a, b) => a - b);
  const which = rounds.length > 1 ? `Rounds ${listOf(rounds.map(String))} lie` : `Round ${rounds[0]} lies`;
  const where = labels(comparisons.filter(({ outlierRounds }) => outlierRounds.length > 0));
  return rounds.length > 0 && `${which} far from the others on ${where}. Outliers are kept, and widen the interval.`;
}

/** Room for a trial that is slower than any so far. */
const SPARE = 1.2;

function samplesNote(short: Comparison[], trials: Trial[]): string | false {
  const needsMs = trials.flatMap(({ load, bystander, durationMs }) =>
    [load, bystander].flatMap((stream) => (stream?.ok ? (durationMs * P99_SAMPLES) / sampleCount(stream) : [])),
  );
  const seconds = Math.ceil((SPARE * Math.max(...needsMs, ...trials.map(({ durationMs }) => durationMs))) / 1000);
  return (
    short.length > 0 &&
    `Trials have too few replies to judge ${labels(short)}: a p99 needs ${P99_SAMPLES}. Try --duration ${seconds}.`
  );
}

/** What is still open and what would settle it, and what a reader should know before trusting the rest. */
export function studyNotes({ study, sweep, comparisons, settings, trials }: RunRecord): string[] {
  if (!study || comparisons.length === 0) return [];
  const withCaveat = (caveat: Comparison['caveat']): Comparison[] =>
    comparisons.filter((each) => each.caveat === caveat);
  const open = byCandidate(sweep ? [] : comparisons.filter(({ roundsNeeded }) => roundsNeeded !== null)).map((own) => {
    const needs = own.map((each) => `${roundsText(each.roundsNeeded as number)} for ${labelOf(each)}`);
    return `To settle ${settings.variants.length > 2 ? own[0].candidate : 'what is inconclusive'} would likely take ${listOf(needs)}.`;
  });
  const failing = byCandidate(withCaveat('fails-more')).map(
    (own) =>
      `More requests fail with ${own[0].candidate} than with ${own[0].baseline}, so its gain on ${labels(own)} does not count as better.`,
  );
  const notes = [
    study.finishedRounds < study.rounds && `Only ${study.finishedRounds} of ${study.rounds} rounds finished.`,
    ...failing,
    ...open,
    samplesNote(withCaveat('few-samples'), trials),
    withCaveat('few-rounds').length > 0 && 'A verdict needs at least 2 finished rounds.',
    outlierNote(comparisons),
  ];
  return notes.filter((note) => note !== false);
}

/** The comparisons that --fail-on refuses. Like a budget, it is judged only once the study is complete. */
export function gateFailures({ study, comparisons, status }: RunRecord): Comparison[] {
  if (status !== 'complete') return [];
  return comparisons.filter(({ verdict }) => study?.failOn.includes(verdict ?? 'inconclusive'));
}

/** Why a comparison does not pass --fail-on. */
export function gateSentence(comparison: Comparison): string {
  const { baseline, candidate, verdict } = comparison;
  return verdict === 'worse'
    ? `${candidate} is worse than ${baseline} on ${changePhrase(comparison)}`
    : `${candidate} against ${baseline} is not settled on ${labelOf(comparison)}`;
}

/** What each side ran, where they differ in that. */
export function commandLines({ settings: { variants } }: RunRecord): string[] {
  const differ = new Set(variants.map(({ command }) => command)).size > 1;
  return differ ? variants.map(({ name, command }) => `${name}: ${command}`) : [];
}
