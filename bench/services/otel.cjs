// OpenTelemetry's HTTP and runtime metrics, with no traces. Nothing is sent.
const { HttpInstrumentation } = require('@opentelemetry/instrumentation-http');
const { RuntimeNodeInstrumentation } = require('@opentelemetry/instrumentation-runtime-node');
const { NodeSDK, metrics } = require('@opentelemetry/sdk-node');

/** Each export's value of every loop delay metric, in ms. */
exports.delays = [];

const exporter = {
  export({ scopeMetrics }, done) {
    const points = scopeMetrics
      .flatMap((scope) => scope.metrics)
      .filter(({ descriptor }) => descriptor.name.startsWith('nodejs.eventloop.delay.'))
      .map(({ descriptor, dataPoints }) => [descriptor.name.split('.').at(-1), dataPoints[0]?.value * 1000]);
    exports.delays.push(Object.fromEntries(points));
    done({ code: 0 });
  },
  async forceFlush() {},
  async shutdown() {},
};

new NodeSDK({
  autoDetectResources: false,
  instrumentations: [new HttpInstrumentation(), new RuntimeNodeInstrumentation()],
  metricReaders: [new metrics.PeriodicExportingMetricReader({ exporter, exportIntervalMillis: 1000 })],
  spanProcessors: [],
  logRecordProcessors: [],
}).start();
