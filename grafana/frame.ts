// What stands around the panels of both dashboards: the variables and the link to the other.
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import { DATASOURCE } from './panels.ts';

/** The version in docker-compose.yml. */
export const GRAFANA_VERSION = '13.1.4';

function labelVariable(name: string, selector: string): dashboard.QueryVariableBuilder {
  const query = `label_values(${selector}, ${name})`;
  return new dashboard.QueryVariableBuilder(name)
    .label(name[0].toUpperCase() + name.slice(1))
    .datasource(DATASOURCE)
    .query(query)
    .definition(query)
    .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
    .multi(true);
}

/** "All" is a pattern rather than a list, so that it takes in a run that starts after the page was opened. */
function withAll(variable: dashboard.QueryVariableBuilder): dashboard.QueryVariableBuilder {
  return variable.includeAll(true).allValue('.*').current({ text: 'All', value: '$__all' });
}

/** The variables list the label values of `metric`. Run ids begin with their time, so the newest comes first. */
export function frame(title: string, uid: string, metric: string, runs: 'all' | 'newest'): dashboard.DashboardBuilder {
  const run = labelVariable('run', `${metric}{scenario=~"$scenario"}`).sort(dashboard.VariableSort.AlphabeticalDesc);
  const variant = labelVariable('variant', `${metric}{scenario=~"$scenario", run=~"$run"}`);
  return new dashboard.DashboardBuilder(title)
    .uid(uid)
    .tags(['looplab'])
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .withVariable(new dashboard.DatasourceVariableBuilder('datasource').label('Data source').type(DATASOURCE.type))
    .withVariable(withAll(labelVariable('scenario', metric).sort(dashboard.VariableSort.AlphabeticalAsc)))
    .withVariable(runs === 'all' ? withAll(run) : run)
    .withVariable(withAll(variant.sort(dashboard.VariableSort.NaturalAsc)))
    .link(
      new dashboard.DashboardLinkBuilder('looplab')
        .type(dashboard.DashboardLinkType.Dashboards)
        .tags(['looplab'])
        .includeVars(true)
        .keepTime(true),
    );
}

export function finish(builder: dashboard.DashboardBuilder): dashboard.Dashboard {
  const built = builder.build();
  // The SDK would hide the link in a menu.
  for (const link of built.links ?? []) delete link.placement;
  // With no pluginVersion, which the SDK cannot write, Grafana reads an XY chart's options as those of before 11.1.
  return {
    ...built,
    panels: built.panels?.map((panel, i) => ({ ...panel, id: i + 1, pluginVersion: GRAFANA_VERSION })),
  };
}
