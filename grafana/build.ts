// Writes the dashboards' JSON, which is committed so that Grafana and those who import it need no build.
import { writeFileSync } from 'node:fs';
import { dashboards } from './index.ts';

for (const [file, dashboard] of Object.entries(dashboards))
  writeFileSync(new URL(`dashboards/${file}`, import.meta.url), `${JSON.stringify(dashboard, null, 2)}\n`);
