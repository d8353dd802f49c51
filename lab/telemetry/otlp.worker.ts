// The OpenTelemetry SDK, in a thread of the lab's process. Encoding then never delays the lab's own work, and ending
// the thread ends the SDK's retries and sockets at once.
import { subscribe } from 'node:diagnostics_channel';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { OTLPMetricExporter } from '@opentelemetry/exporter-metrics-otlp-proto';
import { api, core, metrics, NodeSDK, resources } from '@opentelemetry/sdk-node';
import type { ExporterSetup, Notice } from './exporter.ts';
import { BOUNDS_MS, INSTRUMENTS, type InstrumentName, type Point } from './instruments.ts';

const { url, version }: ExporterSetup = workerData;
const port = parentPort as MessagePort;
const tell = (notice: Notice): void => port.postMessage(notice);

const BOUNDARIES = BOUNDS_MS.map((ms) => Number((ms / 1000).toPrecision(5)));
const { GAUGE, SUM, HISTOGRAM } = metrics.DataPointType;
const TYPES = { gauge: GAUGE, counter: SUM, histogram: HISTOGRAM };

function metricData(name: InstrumentName, points: Point[]): metrics.MetricData {
  const { kind, unit, description } = INSTRUMENTS[name];
  return {
    descriptor: { name, unit, description, valueType: api.ValueType.DOUBLE },
    aggregationTemporality: metrics.AggregationTemporality.CUMULATIVE,
    dataPointType: TYPES[kind],
    isMonotonic: true,
    dataPoints: points.map(({ attributes, since, at, value }) => ({
      attributes,
      startTime: core.millisToHrTime(since),
      endTime: core.millisToHrTime(at),
      value:
        typeof value === 'number'
          ? value
          : { count: value.count, sum: value.sum, buckets: { boundaries: BOUNDARIES, counts: value.counts } },
    })),
  } as metrics.MetricData;
}

let batch: Point[] = [];
const resource = resources.resourceFromAttributes({ 'service.name': 'looplab' });

/** A producer's points keep their own times. An instrument's would be stamped when they are collected. */
const producer: metrics.MetricProducer = {
  async collect() {
    const names = [...new Set(batch.map(({ name }) => name))];
    const data = names.map((name) =>
      metricData(
        name,
        batch.filter((point) => point.name === name),
      ),
    );
    const scopeMetrics = [{ scope: { name: 'looplab', version }, metrics: data }];
    return { resourceMetrics: { resource, scopeMetrics }, errors: [] };
  },
};

/** Collects when it is asked to. The periodic reader keeps a failure to itself. */
class Reader extends metrics.MetricReader {
  protected async onForceFlush(): Promise<void> {}
  protected async onShutdown(): Promise<void> {}
}

const reader = new Reader({ metricProducers: [producer] });
const exporter = new OTLPMetricExporter({ url });
// By default the SDK also sends traces and logs, and attaches the command line and the user's name.
new NodeSDK({
  resource,
  autoDetectResources: false,
  metricReaders: [reader],
  spanProcessors: [],
  logRecordProcessors: [],
}).start();

function reasonOf({ code, message, data }: Error & { code?: unknown; data?: string }): string {
  // Only the receiver knows what was bad about a request, such as points that are too old for it.
  if (code === 400 && data)
    return `HTTP 400 (${data
      .replace(/[^!-~]+/g, ' ')
      .trim()
      .slice(0, 200)})`;
  return typeof code === 'number' ? `HTTP ${code}` : typeof code === 'string' ? code : message;
}

// The exporter retries for ten seconds before it tells that nobody listens.
subscribe('http.client.request.error', (message) => {
  const reason = reasonOf((message as { error: Error }).error);
  if (reason === 'ECONNREFUSED' || reason === 'ENOTFOUND') tell({ type: 'unreachable', reason });
});

port.on('message', async (points: Point[]) => {
  batch = points;
  const { resourceMetrics } = await reader.collect();
  exporter.export(resourceMetrics, ({ error }) => tell({ type: 'idle', failure: error ? reasonOf(error) : null }));
});
tell({ type: 'idle', failure: null });
