// The tables of a study as plain text cells, which the terminal and Markdown each lay out in their own way.
import { parseBudget } from '../analysis/budgets.ts';
import { metricInfo } from '../analysis/metrics.ts';
import type { Capacity, CapacityResult, Comparison, Sweep } from '../run/study-record.ts';
import { perSecond, stepText } from './capacity.ts';
import { changeText, intervalText, metricText, verdictText } from './comparison.ts';

export interface Grid {
  head: string[];
  rows: string[][];
}

/** One candidate's comparisons. */
export function comparisonGrid(comparisons: Comparison[]): Grid {
  return {
    head: ['metric', 'baseline', 'candidate', 'change', 'interval', 'verdict'],
    rows: comparisons.map((each) => [
      metricInfo(each.metric).label,
      metricText(each.metric, each.baselineValue),
      metricText(each.metric, each.candidateValue),
      changeText(each.ratio),
      intervalText(each),
      verdictText(each),
    ]),
  };
}

/** Where a value stands against the best, on the metric that decides. */
export function standingText({ best, failing, againstBest }: Sweep, variant: string): string {
  const comparison = againstBest.find(({ candidate }) => candidate === variant);
  if (comparison) return verdictText(comparison);
  return variant === best ? 'best' : failing.includes(variant) ? 'fails more' : 'not measured';
}

export function sweepGrid(sweep: Sweep): Grid {
  const metrics = Object.keys(sweep.points[0].figures);
  return {
    head: [
      sweep.name,
      ...metrics.map((metric) => metricInfo(metric).label),
      `${metricInfo(sweep.metric).label} against the best`,
    ],
    rows: sweep.points.map(({ value, variant, figures }) => [
      value,
      ...metrics.map((metric) => metricText(metric, figures[metric].mean)),
      standingText(sweep, variant),
    ]),
  };
}

/** The rates that one variant was tried at. */
export function stepGrid({ objectives }: Capacity, { steps }: CapacityResult): Grid {
  const metrics = objectives.map((objective) => parseBudget(objective).metric);
  const shown = [...new Set(['load.latencyMs.p50', 'load.latencyMs.p99', ...metrics])];
  return {
    head: ['offered', 'answered', ...shown.map((metric) => metricInfo(metric).label), 'objective'],
    rows: steps.map((step) => {
      const figures = [step.latencyMs.p50, step.latencyMs.p99];
      return [
        perSecond(step.rate),
        metricText('load.okPerSecond', step.okPerSecond),
        ...shown.map((metric, i) =>
          metricText(metric, i < figures.length ? figures[i] : step.values[metrics.indexOf(metric)]),
        ),
        stepText(step),
      ];
    }),
  };
}
