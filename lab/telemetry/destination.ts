// Where telemetry goes. Nothing is sent unless an option or OpenTelemetry's endpoint variable asks for it.
import { UsageError } from '../errors.ts';

const METRICS_PATH = '/v1/metrics';
/** docker-compose.yml reads the same variables, with the same defaults. */
const STACK_PORTS = { LOOPLAB_GRAFANA_PORT: 3300, LOOPLAB_METRICS_PORT: 8428 };

export interface TelemetryOptions {
  otlp?: string;
  grafana?: boolean;
}

export interface Destination {
  /** In full, with the path for metrics. */
  url: string;
  /** The option or variable that named it. */
  source: string;
  /** The origin of the Grafana that shows it, if known. */
  grafana?: string;
}

type Environment = Record<string, string | undefined>;

function destinationAt(text: string, source: string, isBase = true): Destination {
  const url = URL.parse(text.trim());
  // The text is not echoed: it may hold a login.
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError(`${source} must be an http or https URL, such as http://127.0.0.1:4318.`);
  if (isBase) url.pathname = url.pathname.replace(/(\/v1\/metrics)?\/?$/, METRICS_PATH);
  return { url: url.href, source };
}

function stackOrigin(variable: keyof typeof STACK_PORTS, env: Environment): string {
  const port = Number(env[variable] || STACK_PORTS[variable]);
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    throw new UsageError(`${variable} must be a port from 1 to 65535, and is "${env[variable]}".`);
  return `http://127.0.0.1:${port}`;
}

export function fromOptions({ otlp, grafana }: TelemetryOptions, env: Environment = process.env): Destination | null {
  if (!grafana) return otlp === undefined ? null : destinationAt(otlp, '--otlp');
  return {
    ...destinationAt(`${stackOrigin('LOOPLAB_METRICS_PORT', env)}/opentelemetry`, '--grafana'),
    grafana: stackOrigin('LOOPLAB_GRAFANA_PORT', env),
  };
}

export function fromEnvironment(env: Environment = process.env): Destination | null {
  const off = env.OTEL_SDK_DISABLED?.trim().toLowerCase() === 'true' || env.OTEL_METRICS_EXPORTER?.trim() === 'none';
  const source = ['OTEL_EXPORTER_OTLP_METRICS_ENDPOINT', 'OTEL_EXPORTER_OTLP_ENDPOINT'].find((name) =>
    env[name]?.trim(),
  );
  return off || !source ? null : destinationAt(env[source] as string, source, !source.includes('METRICS'));
}

/** Says what failed and what to do, with no login or query from the URL. */
export function failureText({ url, source, grafana }: Destination, reason: string): string {
  const { origin, pathname } = new URL(url);
  const advice = grafana
    ? 'Start the stack with "docker compose up -d".'
    : `Check that ${source} names a running receiver of OTLP over HTTP, not gRPC.`;
  const wrongPlace = /^(E[A-Z]+|HPE_\w+|HTTP 40[45])$/.test(reason);
  return `Cannot send telemetry to ${origin}${pathname}: ${reason}.${wrongPlace ? ` ${advice}` : ''}`;
}
