// A metric against what was varied: a sweep's environment variable, or a capacity search's rate.
import { parseBudget } from '../../../analysis/budgets.ts';
import { metricInfo } from '../../../analysis/metrics.ts';
import type { Capacity, Step, Sweep } from '../../../run/study-record.ts';
import { resultSentence, stepText } from '../../capacity.ts';
import { type Grid, stepGrid, sweepGrid } from '../../grids.ts';
import { sweepDetails } from '../../sweep.ts';
import type { Axis, Drawings, Plot, Point } from '../data.ts';
import { type Content, html, list, type Markup, section, table } from '../markup.ts';
import { verdictBadge } from './comparisons.ts';

function place(plots: Plot[], drawings: Drawings): Markup {
  const drawable = plots.filter(({ series }) => series.some(({ points }) => points.length > 0));
  return html`<div class="plots">${drawable.map((plot) => html`<div data-plot="${drawings.plots.push(plot) - 1}"></div>`)}</div>`;
}

/** A table whose last column is a verdict. */
function verdictTable(label: string, { head, rows }: Grid): Markup {
  return table(
    label,
    head,
    rows.map((row) => [...row.slice(0, -1), verdictBadge(row[row.length - 1])]),
  );
}

function axisOf(metric: string): Axis {
  const { label, unit } = metricInfo(metric);
  return { label, unit, log: unit === 'ms' };
}

function sweepPlot({ name, points, recommended, failing, metric: deciding }: Sweep, metric: string): Plot {
  const { label, better } = metricInfo(metric);
  const drawn = points.flatMap(({ variant, figures }, i): Point[] => {
    const { mean = null, interval } = figures[metric] ?? {};
    const flag = failing.includes(variant) && { hollow: true, note: 'more requests fail' };
    return mean === null ? [] : [[i, mean, { interval: interval ?? undefined, ...flag }]];
  });
  const chosen = points.findIndex(({ variant }) => variant === recommended);
  return {
    title: `${label}: ${better} is better${metric === deciding ? ' (decides)' : ''}`,
    kind: 'steps',
    x: { label: name, unit: 'count', names: points.map(({ value }) => value) },
    y: axisOf(metric),
    series: [{ name: label, style: 1, points: drawn }],
    guides: chosen === -1 ? [] : [{ axis: 'x', at: chosen, label: 'recommended' }],
  };
}

export function sweepSection(sweep: Sweep, drawings: Drawings): Content {
  const metrics = [...new Set([sweep.metric, ...sweep.points.flatMap(({ figures }) => Object.keys(figures))])];
  return section(
    `Each metric against ${sweep.name}`,
    'A point is the geometric mean over the rounds, and its bar the 95% interval.',
    place(
      metrics.map((metric) => sweepPlot(sweep, metric)),
      drawings,
    ),
    list(sweepDetails(sweep)),
    verdictTable(sweep.name, sweepGrid(sweep)),
  );
}

export function capacitySection(capacity: Capacity, drawings: Drawings): Content {
  const { objectives, results } = capacity;
  const limits = objectives.map(parseBudget);
  const figures = new Map<string, (step: Step) => number | null>([
    ...limits.map(({ metric }, i) => [metric, ({ values }: Step) => values[i]] as const),
    ['load.latencyMs.p99', ({ latencyMs }) => latencyMs.p99],
    ['load.okPerSecond', ({ okPerSecond }) => okPerSecond],
  ]);
  const plots = [...figures].map(
    ([metric, figure]): Plot => ({
      title: `${metricInfo(metric).label} against rate`,
      kind: 'steps',
      x: { label: 'offered rate', unit: '/s', log: true },
      y: { ...axisOf(metric), ...(metric === 'load.okPerSecond' && { log: true }) },
      series: results.map(({ variant, steps }, style) => ({
        name: variant,
        style,
        points: steps.flatMap((step): Point[] => {
          const value = figure(step);
          return value === null ? [] : [[step.rate, value, { hollow: !step.held, note: stepText(step) }]];
        }),
      })),
      guides: limits.flatMap((each, i) =>
        each.metric === metric ? [{ axis: 'y', at: each.limit, label: objectives[i] }] : [],
      ),
    }),
  );
  const tables = results.map(
    (result) => html`<h3>${resultSentence(result)}</h3>${verdictTable(result.variant, stepGrid(capacity, result))}`,
  );
  return section(
    'Latency against rate',
    'A filled point held the objective, and a hollow one did not.',
    place(plots, drawings),
    tables,
  );
}
