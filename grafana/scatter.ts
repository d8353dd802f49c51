import { TooltipDisplayMode } from '@grafana/grafana-foundation-sdk/common';
import * as xychart from '@grafana/grafana-foundation-sdk/xychart';
import { DATASOURCE, labelOfField, legend, logScale, MIN_STEP, palette, tableTarget, tooltip } from './panels.ts';
import { chosen, worst } from './queries.ts';

/** Grafana's names for the value columns of two queries in table format. */
const [X, Y] = ['Value #A', 'Value #B'];
/** A log axis has no zero. */
const FLOOR_SECONDS = 0.0001;

const delay = worst(chosen('nodejs_eventloop_delay_p99_seconds'));
const latency = worst(chosen('looplab_client_latency_p99_seconds', 'stream="bystander"'));
/** Only where both were measured, so that no point lacks a coordinate. */
const beside = (one: string, other: string): string => `clamp_min(${one}, ${FLOOR_SECONDS}) and ${other}`;
const field = (name: string) => ({ matcher: { id: 'byName', options: name } });

export function scatter(): xychart.PanelBuilder {
  return new xychart.PanelBuilder()
    .title('Bystander latency against loop delay')
    .description(
      'One point for each step, with the p99 of both. A blocked loop lies on the diagonal: the bystander waits as ' +
        'long as the loop. A full pool or a slow dependency rises straight up. Healthy is the lower left. ' +
        'Empty for a run with no bystander.',
    )
    .datasource(DATASOURCE)
    .targets([beside(delay, latency), beside(latency, delay)].map((expr, i) => tableTarget(expr, i).range()))
    .interval(MIN_STEP)
    .withTransformation({ id: 'merge', options: {} })
    .withTransformation({ id: 'partitionByValues', options: { fields: ['variant'], naming: { asLabels: true } } })
    .mapping(xychart.SeriesMapping.Auto)
    .series([new xychart.XYSeriesConfigBuilder().x(field(X)).y(field(Y))])
    .overrideByName(X, [
      { id: 'displayName', value: 'loop delay' },
      { id: 'custom.axisLabel', value: 'loop delay p99' },
    ])
    .overrideByName(Y, [
      { id: 'displayName', value: labelOfField('variant') },
      { id: 'custom.axisLabel', value: 'bystander latency p99' },
    ])
    .show(xychart.XYShowMode.Points)
    .pointSize({ fixed: 8 })
    .scaleDistribution(logScale())
    .colorScheme(palette())
    .unit('s')
    .legend(legend())
    .tooltip(tooltip(TooltipDisplayMode.Single))
    .span(8)
    .height(12);
}
