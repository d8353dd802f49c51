import { type Dashboard, TimePickerBuilder } from '@grafana/grafana-foundation-sdk/dashboard';
import { DASHBOARDS } from '../lab/telemetry/link.ts';
import { finish, frame } from './frame.ts';
import { BLOCKED, culpritTotals, lines, logScale, stacked } from './panels.ts';
import { chosen, gain, mean, worst } from './queries.ts';
import { scatter } from './scatter.ts';

const [LOAD, BYSTANDER] = ['stream="load"', 'stream="bystander"'];
const colour = (fixedColor: string) => ({ id: 'color', value: { mode: 'fixed', fixedColor } });

const timeline = () =>
  lines(
    'Latency and loop delay',
    's',
    'Where the bystander (blue) follows loop delay (orange), the loop is blocked. Where latency is high and loop ' +
      'delay low, look at pool wait. The server’s own figure (grey) misses the time that requests queue. ' +
      'Each point is half a second, or the worst half second of a longer step.',
    [
      [worst(chosen('looplab_client_latency_p99_seconds', LOAD)), '{{variant}}: load p99'],
      [worst(chosen('looplab_client_latency_p99_seconds', BYSTANDER)), '{{variant}}: bystander p99'],
      [worst(chosen('looplab_server_latency_p99_seconds')), '{{variant}}: server-side p99'],
      [worst(chosen('nodejs_eventloop_delay_max_seconds')), '{{variant}}: loop delay max'],
    ],
  )
    // Okabe and Ito's colours, which stay apart under colour blindness.
    .overrideByQuery('A', [colour('#009E73')])
    .overrideByQuery('B', [colour('#56B4E9')])
    .overrideByQuery('C', [colour('#999999'), { id: 'custom.lineStyle', value: { fill: 'dash', dash: [6, 4] } }])
    .overrideByQuery('D', [colour('#E69F00')])
    .scaleDistribution(logScale())
    .span(16)
    .height(12);

const details = () => [
  lines(
    'Loop utilization',
    'percentunit',
    'The share of time in which the loop was busy. Near 100% with low loop delay is a server at work, not a fault.',
    [[mean(chosen('nodejs_eventloop_utilization_ratio')), '{{variant}}']],
  )
    .min(0)
    .max(1),
  lines(
    'Pool wait',
    's',
    'The longest that a tiny job waited for a libuv thread. Above a few ms, file reads, DNS lookups, zlib and ' +
      'crypto are queueing, however free the loop is.',
    [[worst(chosen('looplab_pool_wait_max_seconds')), '{{variant}}']],
  ).min(0),
  lines(
    'Throughput',
    'reqps',
    'Good replies to the load, and all replies as the server counted them, with the bystander’s and with errors. ' +
      'A fix should keep the first at least as high. Under watch there is only the second.',
    [
      [mean(chosen('looplab_client_throughput_per_second', LOAD)), '{{variant}}: load'],
      [mean(chosen('looplab_server_throughput_per_second')), '{{variant}}: server'],
    ],
  ).min(0),
  lines(
    'Errors',
    'short',
    'Requests in each step that failed or were never answered, and replies of 400 or more as the server counted ' +
      'them. Look here before you trust a low latency: failed requests stay out of it.',
    [
      [gain(chosen('looplab_client_errors_total'), '$__interval', 'outcome'), '{{variant}}: {{outcome}}'],
      [gain(chosen('looplab_server_errors_total'), '$__interval'), '{{variant}}: server errors'],
    ],
  )
    .min(0)
    .axisSoftMax(1),
  lines(
    'Garbage collection',
    'percentunit',
    'The share of time in collector pauses. Peaks that line up with loop delay point at the collector.',
    [[mean(chosen('looplab_gc_share_ratio')), '{{variant}}']],
  )
    .min(0)
    .axisSoftMax(0.01),
  lines(
    'Memory',
    'bytes',
    'Resident memory, and the heap in use. A heap whose low points keep rising is leaking. The heap cannot be ' +
      'read while the loop is blocked.',
    [
      [worst(chosen('looplab_memory_rss_bytes')), '{{variant}}: resident'],
      [worst(chosen('looplab_memory_heap_bytes')), '{{variant}}: heap'],
    ],
  ).min(0),
  stacked(
    lines(
      'Blocked time',
      's',
      'Time inside stalls, by culprit. It counts when the culprit becomes known, which can be a few seconds after ' +
        'the stall, so one bar may hold several steps’ worth.',
      [[gain(BLOCKED, '$__interval', 'culprit'), '{{variant}}: {{culprit}}']],
    ),
  )
    .noValue('No culprits')
    .span(16),
  culpritTotals('{{variant}}: {{culprit}}'),
];

export function latency(): Dashboard {
  const board = frame('Latency against loop delay', DASHBOARDS.latency, 'nodejs_eventloop_utilization_ratio', 'all')
    .description('What clients felt, beside what the event loop and the thread pool were doing.')
    .time({ from: 'now-5m', to: 'now' })
    .timepicker(new TimePickerBuilder().refreshIntervals(['1s', '2s', '5s', '30s', '1m']))
    .refresh('5s');
  for (const panel of [timeline(), scatter(), ...details()]) board.withPanel(panel);
  return finish(board);
}
