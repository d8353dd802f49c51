// VictoriaMetrics accepts more than PromQL, and evaluates some of it differently. promtool is Prometheus's own engine.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { program } from '../../bench/programs.ts';
import { gain, worst } from '../../grafana/queries.ts';
import { folder } from '../support.ts';
import { dashboardOf, interpolate } from './stack.ts';

const view = { variables: { run: 'a|b', scenario: '.*', variant: '.*', __interval: '500ms', __range: '300s' } };

function promtool(args, content) {
  const cwd = folder({ 'input.yaml': stringify(content) });
  const { status, stdout, stderr } = spawnSync(program('promtool'), [...args, 'input.yaml'], { cwd, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test.each(['latency.json', 'before-after.json'])('every query of %s is plain PromQL', (file) => {
  const { panels, templating } = dashboardOf(file);
  const selectors = templating.list.flatMap(({ query }) => /^label_values\((.*), \w+\)$/.exec(query)?.[1] ?? []);
  const queries = [...selectors, ...panels.flatMap(({ targets }) => targets.map(({ expr }) => expr))];
  const rules = queries.map((expr, i) => ({ record: `query_${i}`, expr: interpolate(expr, view) }));
  expect(promtool(['check', 'rules'], { groups: [{ name: 'all', rules }] })).toContain(`${rules.length} rules found`);
});

test('in Prometheus too, a gain is exact over a pause, and a line ends with its trial', () => {
  const at = (ms, expr, value) => ({
    expr: interpolate(expr, view),
    eval_time: `${ms}ms`,
    exp_samples: value === null ? [] : [{ labels: '{run="a", variant="v"}', value }],
  });
  const cases = [
    ...[0, 3, 1, null, null, 0, 5, null].map((value, i) => at(i * 500 + 100, gain('x', '$__interval'), value)),
    at(200_000, gain('x', '$__range'), 9),
    at(3100, worst('x'), 9),
    at(3600, worst('x'), null),
  ];
  const series = [{ series: 'x{run="a", variant="v"}', values: '0 3 4 _ _ 4 9' }];
  const tests = [{ interval: '500ms', input_series: series, promql_expr_test: cases }];
  expect(promtool(['test', 'rules'], { tests })).toContain('SUCCESS');
});
