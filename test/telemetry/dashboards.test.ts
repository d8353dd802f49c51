import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { dashboards } from '../../grafana/index.ts';
import { root } from '../support.ts';

describe.each(Object.entries(dashboards))('%s', (file, dashboard) => {
  test('is what its source builds: if not, run npm run dashboards', () => {
    const committed = JSON.parse(readFileSync(join(root, 'grafana/dashboards', file), 'utf8'));
    expect(committed).toEqual(JSON.parse(JSON.stringify(dashboard)));
  });

  test('has panels that say how to read them, follow the variables, and lie within the grid', () => {
    expect(dashboard.templating.list.map(({ name }) => name)).toEqual(['datasource', 'scenario', 'run', 'variant']);
    for (const { title, description, datasource, targets, gridPos, interval } of dashboard.panels) {
      expect(description.length, title).toBeGreaterThan(40);
      expect(gridPos.x + gridPos.w, title).toBeLessThanOrEqual(24);
      for (const each of [datasource, ...targets.map((target) => target.datasource)])
        expect(each.uid).toBe('$datasource');
      for (const { expr, range } of targets) {
        expect(expr, title).toContain('{scenario=~"$scenario", run=~"$run", variant=~"$variant"');
        if (range) expect(interval, title).toBe('500ms');
      }
    }
  });
});
