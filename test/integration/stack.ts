// The stack of docker-compose.yml, as far as it runs with no Docker, and the part of Grafana that makes the queries.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { program } from '../../bench/programs.ts';
import { eventually, root } from '../support.ts';

export const dashboardOf = (file) => JSON.parse(readFileSync(join(root, 'grafana/dashboards', file), 'utf8'));

/** The compose file as Compose itself reads it. That needs no engine. */
export function composeConfig(env = {}) {
  const args = ['-f', join(root, 'docker-compose.yml'), 'config', '--format', 'json'];
  return JSON.parse(execFileSync(program('docker-compose'), args, { env: { PATH: process.env.PATH, ...env } }));
}

/** Starts VictoriaMetrics with the compose file's flags. Only its folder and its port differ. */
export async function startMetrics() {
  const [dir, port] = [mkdtempSync(join(tmpdir(), 'lab-metrics-')), await getPort({ host: '127.0.0.1' })];
  const flags = composeConfig().services['victoria-metrics'].command.map((flag) =>
    flag.replace('=/storage', `=${dir}`),
  );
  const child = spawn(program('victoria-metrics'), [...flags, `-httpListenAddr=127.0.0.1:${port}`], {
    stdio: 'ignore',
  });
  const origin = `http://127.0.0.1:${port}`;
  await eventually(async () => (await fetch(`${origin}/health`).catch(() => null))?.ok);

  let markers = 0;
  async function get(path, parameters) {
    const reply = await fetch(`${origin}/api/v1/${path}?${new URLSearchParams(parameters)}`);
    if (!reply.ok) throw new Error(await reply.text());
    return reply;
  }
  return {
    port,
    otlp: `${origin}/opentelemetry`,
    api: async (path, parameters) => (await (await get(path, parameters)).json()).data,
    /** Waits until all that was received can be found: until a sample that was sent after it can. */
    async flush() {
      const marker = `marker{n="${++markers}"}`;
      await fetch(`${origin}/api/v1/import/prometheus`, { method: 'POST', body: `${marker} 1` });
      await eventually(async () => {
        await fetch(`${origin}/internal/force_flush`);
        return (await get('export', { 'match[]': marker })).text();
      });
    },
    /** The stored samples, as { metric, values, timestamps }, in a fixed order. */
    async samples(selector) {
      const lines = (await (await get('export', { 'match[]': selector })).text()).split('\n').filter(Boolean);
      const keyOf = ({ metric }) => JSON.stringify(Object.entries(metric).sort());
      return lines.map((line) => JSON.parse(line)).sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
    },
    async stop() {
      child.kill('SIGKILL');
      await once(child, 'exit');
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

/** What a link into Grafana chooses: its run and its range, with "All" for the other variables. */
export function viewOf(link, stepMs = 500) {
  const { 'var-run': run, from, to: end } = Object.fromEntries(new URL(link).searchParams);
  // Grafana leaves out a last step that is not whole.
  const to = Number(end) + stepMs - 500;
  const [__interval, __range] = [`${stepMs}ms`, `${Math.round((to - from) / 1000)}s`];
  return { from: +from, to, stepMs, variables: { run, scenario: '.*', variant: '.*', __interval, __range } };
}

export function interpolate(expr, { variables }) {
  return expr.replace(/\$(\w+)/g, (_, name) => {
    if (!(name in variables)) throw new Error(`Unknown variable $${name} in ${expr}`);
    return variables[name];
  });
}

/** Runs a panel's query as Grafana does, with the range rounded down to the step. Gives { labels, times, values }. */
export async function runTarget(metrics, { expr, instant }, view) {
  const query = interpolate(expr, view);
  const aligned = (ms) => (Math.floor(ms / view.stepMs) * view.stepMs) / 1000;
  const { result } = await (instant
    ? metrics.api('query', { query, time: view.to / 1000 })
    : metrics.api('query_range', {
        query,
        start: aligned(view.from),
        end: aligned(view.to),
        step: view.stepMs / 1000,
      }));
  return result.map(({ metric, value, values = [value] }) => ({
    labels: metric,
    times: values.map(([seconds]) => seconds * 1000),
    values: values.map(([, text]) => Number(text)),
  }));
}
