import type { Dashboard } from '@grafana/grafana-foundation-sdk/dashboard';
import * as table from '@grafana/grafana-foundation-sdk/table';
import { type MetricInfo, metricInfo } from '../lab/analysis/metrics.ts';
import { DASHBOARDS } from '../lab/telemetry/link.ts';
import { finish, frame } from './frame.ts';
import { bars, culpritTotals, DATASOURCE, tableTarget } from './panels.ts';
import { chosen, medianOverRounds } from './queries.ts';

const UNITS: Record<MetricInfo['unit'], string> = {
  ms: 'ms',
  '/s': 'reqps',
  MB: 'mbytes',
  ratio: 'percentunit',
  count: 'short',
};

const FIGURES = {
  'load.okPerSecond': 'Good replies a second. Longer is better.',
  'load.latencyMs.p99': 'What the work costs those who ask for it. Shorter is better.',
  'bystander.latencyMs.p99': 'What the work costs everybody else. Shorter is better. Empty with no bystander.',
  'loop.delayMs.p99': 'How long a ready callback had to wait. Over 20 ms, the loop is the problem.',
  'pool.waitMs.p99': 'How long a job waited for a libuv thread. It rises when a fix moves the work to the pool.',
  'load.failed': 'A variant that is faster because it fails more is no better.',
  'loop.utilization': 'The share of time in which the loop was busy. Shorter leaves more room.',
  'gc.totalMs': 'Time in collector pauses over a trial. Shorter is better.',
  'memory.peakRssMb': 'Resident memory at its highest. Workers and bigger pools are paid for here.',
};

const COLUMNS = ['run', 'baseline', 'variant', 'metric', 'Value', 'interval', 'verdict'];

function figure(metric: string, reading: string) {
  const { label, unit } = metricInfo(metric);
  const title = label[0].toUpperCase() + label.slice(1);
  const description = `${reading} Each bar is a variant’s median over its rounds.`;
  return bars(title, UNITS[unit], description, [medianOverRounds(metric), '{{variant}} ({{run}})']).height(7);
}

const comparisons = () =>
  new table.PanelBuilder()
    .title('Against the baseline')
    .description(
      'Each variant’s figure over the baseline’s, with 1 ms added to both sides of a latency. Only a study ' +
        'repeats its trials, so only a study has an interval and a verdict. Empty for a run with one variant.',
    )
    .datasource(DATASOURCE)
    .withTarget(
      tableTarget(
        `max by (${COLUMNS.filter((name) => name !== 'Value').join(', ')}) ` +
          `(last_over_time(${chosen('looplab_comparison_ratio')}[$__range]))`,
        0,
      ).instant(),
    )
    .withTransformation({
      id: 'organize',
      options: {
        excludeByName: { Time: true },
        indexByName: Object.fromEntries(COLUMNS.map((name, i) => [name, i])),
        renameByName: { Value: 'ratio' },
      },
    })
    .overrideByName('ratio', [{ id: 'decimals', value: 3 }])
    .span(24)
    .height(7);

export function beforeAfter(): Dashboard {
  const board = frame('Before and after', DASHBOARDS.beforeAfter, 'looplab_trial_figure', 'newest')
    .description('The variants of a run side by side. Choose several runs to set those side by side.')
    .time({ from: 'now-7d', to: 'now' })
    .withPanel(comparisons());
  for (const [metric, reading] of Object.entries(FIGURES)) board.withPanel(figure(metric, reading));
  return finish(board.withPanel(culpritTotals('{{variant}}: {{culprit}} ({{run}})').span(24)));
}
