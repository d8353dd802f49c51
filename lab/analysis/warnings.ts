import { plural } from '../format.ts';
import type { Stream, Trial, Warning } from '../run/record.ts';
import { LATE_MS } from './stream.ts';

/** With fewer samples, the p99 is simply the slowest one. */
export const P99_SAMPLES = 100;
/** With more requests than this sent late, the lateness reaches the p99. */
export const LATE_SHARE = 0.01;

/** How many samples a stream's percentiles rest on. */
export function sampleCount({ ok, unfinished }: Stream): number {
  return ok + unfinished;
}

export function describeFailures({ failures }: Stream): string {
  return Object.entries(failures)
    .sort((a, b) => b[1] - a[1])
    .map(([status, count]) => `${count} × ${status === 'reset' ? 'connection reset' : `status ${status}`}`)
    .join(', ');
}

function streamWarnings(role: string, stream: Stream | null): Warning[] {
  if (!stream) return [];
  const samples = sampleCount(stream);
  const { lateShare, failed, unfinished } = stream;
  const warnings: (Warning | false)[] = [
    failed > 0 && {
      kind: 'failed',
      message: `${role} requests failed (${describeFailures(stream)}). They count as neither throughput nor latency.`,
    },
    unfinished > 0 && {
      kind: 'unfinished',
      message: `${plural(unfinished, `${role} request`)} got no reply in time. They enter the latency at their age, so it is a lower bound.`,
    },
    lateShare !== null &&
      lateShare > LATE_SHARE && {
        kind: 'generator-behind',
        message: `the generator sent ${(lateShare * 100).toFixed(1)}% of ${role} requests over ${LATE_MS} ms late, and the latency includes that. The cores were busy, or the rate is too high.`,
      },
    samples + failed === 0 && {
      kind: 'no-samples',
      message: `no ${role} request began in the measured time, so it has no latency. Raise --duration.`,
    },
    samples > 0 &&
      samples < P99_SAMPLES && {
        kind: 'few-samples',
        message: `the ${role} p99 rests on ${samples} samples, so it is the slowest one. Raise --duration for ${P99_SAMPLES} or more.`,
      },
  ];
  return warnings.filter((warning) => warning !== false);
}

export function warningsFor({ load, bystander }: Pick<Trial, 'load' | 'bystander'>): Warning[] {
  return [...streamWarnings('load', load), ...streamWarnings('bystander', bystander)];
}
