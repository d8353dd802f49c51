import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { program } from '../../bench/programs.ts';
import { GRAFANA_VERSION } from '../../grafana/frame.ts';
import { fromOptions } from '../../lab/telemetry/destination.ts';
import { composeConfig } from './stack.ts';

const { services, volumes } = composeConfig();
const { grafana, 'victoria-metrics': metrics } = services;
const mounted = (target) => grafana.volumes.find((volume) => volume.target === target).source;
const provisioned = (kind) =>
  parse(readFileSync(join(mounted(`/etc/grafana/provisioning/${kind}`), 'looplab.yaml'), 'utf8'));

test.each(Object.entries(services))(
  '%s is pinned, on loopback, checked for health, and has its mounts',
  (_, service) => {
    expect(service.image).toMatch(/:v?\d+\.\d+\.\d+$/);
    expect(service.ports.map((port) => port.host_ip)).toEqual(['127.0.0.1']);
    expect(service.healthcheck.test.at(-1)).toContain(`127.0.0.1:${service.ports[0].target}/`);
    for (const { type, source } of service.volumes)
      expect(type === 'bind' ? existsSync(source) : source in volumes, source).toBe(true);
  },
);

test('the VictoriaMetrics under test is of the version in the compose file', () => {
  const path = program('victoria-metrics');
  const version = existsSync(`${path}.version`) ? readFileSync(`${path}.version`) : execFileSync(path, ['-version']);
  expect(String(version)).toContain(metrics.image.split(':v')[1]);
});

test.each([{}, { LOOPLAB_GRAFANA_PORT: '4001', LOOPLAB_METRICS_PORT: '4002' }])(
  '--grafana names the published ports, with %o',
  (env) => {
    const published = (name) => `http://127.0.0.1:${composeConfig(env).services[name].ports[0].published}`;
    expect(fromOptions({ grafana: true }, env)).toMatchObject({
      url: `${published('victoria-metrics')}/opentelemetry/v1/metrics`,
      grafana: published('grafana'),
    });
  },
);

test('Grafana opens on the dashboard with no login, and reads from VictoriaMetrics', () => {
  const home = grafana.environment.GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH;
  const title = JSON.parse(readFileSync(join(mounted(dirname(home)), basename(home)), 'utf8')).title;
  expect(title).toBe('Latency against loop delay');
  expect(grafana.image).toBe(`grafana/grafana:${GRAFANA_VERSION}`);
  expect(grafana.environment).toMatchObject({
    GF_AUTH_ANONYMOUS_ENABLED: 'true',
    GF_ANALYTICS_REPORTING_ENABLED: 'false',
  });

  const [provider] = provisioned('dashboards').providers;
  expect(readdirSync(mounted(provider.options.path))).toEqual(['before-after.json', 'latency.json']);
  expect(provisioned('datasources').datasources).toMatchObject([
    { type: 'prometheus', url: `http://victoria-metrics:${metrics.ports[0].target}`, isDefault: true },
  ]);
});
