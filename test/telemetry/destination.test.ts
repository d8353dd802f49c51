import { expect, test } from 'vitest';
import { failureText, fromEnvironment, fromOptions } from '../../lab/telemetry/destination.ts';

test.each([
  ['http://127.0.0.1:4318', 'http://127.0.0.1:4318/v1/metrics'],
  ['https://localhost/otlp/?tenant=a', 'https://localhost/otlp/v1/metrics?tenant=a'],
  ['http://localhost/otlp/v1/metrics', 'http://localhost/otlp/v1/metrics'],
])('--otlp %s sends to %s', (otlp, url) => {
  expect(fromOptions({ otlp }, {}).url).toBe(url);
});

test.each(['localhost:4318', 'grpc://localhost', ''])('--otlp "%s" is refused', (otlp) => {
  expect(() => fromOptions({ otlp }, {})).toThrow('--otlp must be an http or https URL');
});

test('a bad port of the stack is refused by name', () => {
  expect(() => fromOptions({ grafana: true }, { LOOPLAB_METRICS_PORT: 'x' })).toThrow('LOOPLAB_METRICS_PORT must be');
});

test("OpenTelemetry's variables name a destination, or switch it off", () => {
  const base = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://localhost:1' };
  expect(fromEnvironment(base).url).toBe('http://localhost:1/v1/metrics');
  expect(fromEnvironment({ ...base, OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: 'http://localhost:2/m' }).url).toBe(
    'http://localhost:2/m',
  );
  const silent = [{}, { OTEL_EXPORTER_OTLP_ENDPOINT: '' }];
  const off = [{ OTEL_SDK_DISABLED: 'true' }, { OTEL_METRICS_EXPORTER: 'none' }].map((each) => ({ ...base, ...each }));
  expect([...silent, ...off].map(fromEnvironment)).toEqual([null, null, null, null]);
  expect(fromOptions({}, base)).toBeNull();
});

test("a failure's text has no login or query", () => {
  const destination = fromOptions({ otlp: 'http://me:hunter2@localhost:1/?key=hunter2' }, {});
  expect(failureText(destination, 'HTTP 401')).toBe(
    'Cannot send telemetry to http://localhost:1/v1/metrics: HTTP 401.',
  );
});
