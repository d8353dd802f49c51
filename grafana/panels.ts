// What the panels of both dashboards share.
import * as bargauge from '@grafana/grafana-foundation-sdk/bargauge';
import * as common from '@grafana/grafana-foundation-sdk/common';
import { FieldColorBuilder, FieldColorModeId } from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder, PromQueryFormat, QueryEditorMode } from '@grafana/grafana-foundation-sdk/prometheus';
import * as timeseries from '@grafana/grafana-foundation-sdk/timeseries';
import { INTERVAL_MS } from '../lab/telemetry/series.ts';
import { chosen, gain } from './queries.ts';

export const DATASOURCE = { type: 'prometheus', uid: '$datasource' };
/** On each panel, so that a data source with the usual 15 s scrape interval does not hide a whole trial in one step. */
export const MIN_STEP = `${INTERVAL_MS}ms`;

export type Query = [expr: string, legend: string];

function target(expr: string, index: number): DataqueryBuilder {
  return new DataqueryBuilder().datasource(DATASOURCE).refId('ABCD'[index]).expr(expr).editorMode(QueryEditorMode.Code);
}

export const tableTarget = (expr: string, index: number) => target(expr, index).format(PromQueryFormat.Table);
export const labelOfField = (label: string): string => `\${__field.labels.${label}}`;
export const palette = () => new FieldColorBuilder().mode(FieldColorModeId.PaletteClassic);
export const logScale = () => new common.ScaleDistributionConfigBuilder().type(common.ScaleDistribution.Log).log(10);

export function legend(): common.VizLegendOptionsBuilder {
  return new common.VizLegendOptionsBuilder()
    .showLegend(true)
    .displayMode(common.LegendDisplayMode.List)
    .placement(common.LegendPlacement.Bottom);
}

export function tooltip(mode: common.TooltipDisplayMode): common.VizTooltipOptionsBuilder {
  return new common.VizTooltipOptionsBuilder().mode(mode).sort(common.SortOrder.Descending);
}

export function lines(title: string, unit: string, description: string, queries: Query[]): timeseries.PanelBuilder {
  return (
    new timeseries.PanelBuilder()
      .title(title)
      .description(description)
      .datasource(DATASOURCE)
      .targets(queries.map(([expr, name], i) => target(expr, i).legendFormat(name).range()))
      .interval(MIN_STEP)
      .unit(unit)
      .colorScheme(palette())
      .lineWidth(2)
      // A line crosses one empty step, but not the pause between two trials.
      .spanNulls(2.5 * INTERVAL_MS)
      .legend(legend())
      .tooltip(tooltip(common.TooltipDisplayMode.Multi))
      .span(8)
      .height(8)
  );
}

export function stacked(panel: timeseries.PanelBuilder): timeseries.PanelBuilder {
  return panel
    .drawStyle(common.GraphDrawStyle.Bars)
    .barAlignment(common.BarAlignment.Before)
    .stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal))
    .showPoints(common.VisibilityMode.Never)
    .fillOpacity(80)
    .lineWidth(0)
    .min(0);
}

/** One bar for each series of an instant query. */
export function bars(title: string, unit: string, description: string, [expr, name]: Query): bargauge.PanelBuilder {
  // With only a legend format, a bar that stands alone has no name.
  const displayName = name.replace(/{{(\w+)}}/g, (_, label) => labelOfField(label));
  return new bargauge.PanelBuilder()
    .title(title)
    .displayName(displayName)
    .description(description)
    .datasource(DATASOURCE)
    .withTarget(target(expr, 0).legendFormat(name).instant())
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']).values(false))
    .orientation(common.VizOrientation.Horizontal)
    .displayMode(common.BarGaugeDisplayMode.Basic)
    .namePlacement(common.BarGaugeNamePlacement.Top)
    .minVizHeight(40)
    .maxVizHeight(56)
    .sizing(common.BarGaugeSizing.Manual)
    .colorScheme(palette())
    .unit(unit)
    .min(0)
    .span(8)
    .height(8);
}

export const BLOCKED = chosen('looplab_blocked_time_seconds_total');

export function culpritTotals(name: string): bargauge.PanelBuilder {
  return bars(
    'Blocked time by culprit',
    's',
    'Time inside stalls over the whole range, by the function that was running: mend the longest bar first. ' +
      'The run’s report has its line. Empty with no stalls, and for a study, which looks for no culprits.',
    [`sort_desc(${gain(BLOCKED, '$__range', 'culprit')} > 0)`, name],
  ).noValue('No culprits');
}
