// Stalls its own loop on a schedule, and says how long each stall really was and what the usual monitors made of them.
const otel = process.argv[2] === 'monitored' ? require('./otel.cjs') : null;
const { createServer } = require('node:http');
const { monitorEventLoopDelay } = require('node:perf_hooks');

const clock = () => Number(process.hrtime.bigint()) / 1e6;
const planted = [];
const [whole, recent] = [monitorEventLoopDelay(), monitorEventLoopDelay()];
const recentMaxMs = [];

function stall(ms) {
  const start = clock();
  while (clock() - start < ms);
  planted.push(clock() - start);
}

function plant(schedule) {
  for (const [atMs, ms] of schedule) setTimeout(stall, atMs, ms);
  if (!otel) return;
  otel.delays.length = 0;
  whole.enable();
  recent.enable();
  // Read and reset once a second, as exporters do.
  setInterval(() => {
    recentMaxMs.push(recent.max / 1e6);
    recent.reset();
  }, 1000);
}

createServer((request, response) => {
  const [path, query] = request.url.split('?');
  if (path === '/plant') plant(JSON.parse(query));
  if (path !== '/seen') return response.end('ok');
  response.end(
    JSON.stringify({ planted, monitor: { p99: whole.percentile(99) / 1e6, recentMaxMs }, otel: otel?.delays }),
  );
}).listen(process.env.PORT, '127.0.0.1');
