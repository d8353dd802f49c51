// A sweep in words, for the terminal, Markdown and the page.
import { median, metricInfo } from '../analysis/metrics.ts';
import { formatShare } from '../format.ts';
import type { Comparison, Sweep } from '../run/study-record.ts';
import { changePhrase, listOf, metricText, roundsText } from './comparison.ts';

function figureText({ points, metric }: Sweep, variant: string | null): string {
  return metricText(metric, points.find((point) => point.variant === variant)?.figures[metric].mean ?? null);
}

/** By the middle estimate: the lowest of many is low by luck. */
function settling(open: Comparison[]): string {
  const needs = open.flatMap(({ roundsNeeded }) => roundsNeeded ?? []);
  return needs.length > 0 ? ` It would likely take ${roundsText(Math.ceil(median(needs) as number))} to tell.` : '';
}

/** The recommendation, or why there is none. */
export function sweepSentence(sweep: Sweep): string {
  const { name, metric, outcome, best, recommended, againstBest, points } = sweep;
  const { label } = metricInfo(metric);
  const margin = formatShare(againstBest[0]?.margin ?? null);
  if (outcome === 'flat')
    return `${name} does not matter here: every value is within ${margin} of the best on ${label}.`;
  if (outcome === 'unclear') return `The data cannot tell which ${name} is best on ${label}.${settling(againstBest)}`;
  if (recommended !== best) {
    const figures = `${figureText(sweep, recommended)} against ${figureText(sweep, best)} with ${best}`;
    return `Use ${recommended}: the smallest value shown to be within ${margin} of the best on ${label} (${figures}).`;
  }
  if (againstBest.length === 0) return `Use ${best}: more requests fail with every other value.`;
  const rest = points[0].variant === best ? '' : `, and no smaller value is shown to be within ${margin} of it`;
  return `Use ${best}: it has the best ${label} (${figureText(sweep, best)})${rest}.`;
}

/** What the recommended value costs on the other metrics, and which smaller values are still open. */
export function sweepDetails({ points, recommended, againstBest, costs, failing }: Sweep): string[] {
  const smaller = points.slice(
    0,
    Math.max(
      0,
      points.findIndex(({ variant }) => variant === recommended),
    ),
  );
  const open = againstBest.filter(
    ({ candidate, verdict }) => verdict === 'inconclusive' && smaller.some(({ variant }) => variant === candidate),
  );
  const costLine = (cost: Comparison): string => {
    const { label } = metricInfo(cost.metric);
    if (cost.baseline === cost.candidate) return `No cost on ${label}: it leads there too.`;
    if (cost.verdict === null) return `Its cost on ${label} cannot be judged: there is too little data.`;
    const lead = { worse: 'Cost', equivalent: 'No cost beyond the margin' }[cost.verdict as string] ?? 'Possible cost';
    return `${lead}: ${changePhrase(cost)} against ${cost.baseline}.`;
  };
  return [
    ...costs.map(costLine),
    ...(open.length > 0 ? [`${listOf(open.map(({ candidate }) => candidate))} may do as well.${settling(open)}`] : []),
    ...(failing.length > 0 ? [`Left out, because more requests fail: ${listOf(failing)}.`] : []),
  ];
}
