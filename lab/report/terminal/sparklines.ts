import { formatMs } from '../../format.ts';
import type { Packed, Trial } from '../../run/record.ts';
import { trialName } from './figures.ts';
import { paint, WIDTH } from './style.ts';

const BARS = '▁▂▃▄▅▆▇█';
const FLOOR_MS = 2;
const LEAST_TOP_MS = 100;
const NAME_WIDTH = 20;

/** The worst value in each of `width` steps. A latency is drawn over all the time that its request waited. */
function worstByStep(
  { timeline, durationMs }: Trial,
  column: (Packed | null)[],
  width: number,
  spansBack: boolean,
): (number | null)[] {
  const steps: (number | null)[] = Array(width).fill(null);
  const stepAt = (ms: number): number => Math.min(Math.max((ms / durationMs) * width, 0), width);
  column.forEach((packed, i) => {
    if (!packed) return;
    const [start, lengthMs] = [timeline.columns.atMs[i], timeline.columns.lengthMs[i]];
    const from = spansBack ? Math.min(start, start + lengthMs - packed.max) : start;
    for (let step = Math.floor(stepAt(from)); step < stepAt(start + lengthMs); step++)
      steps[step] = Math.max(steps[step] ?? 0, packed.max);
  });
  return steps;
}

/** Latency beside loop delay over each trial, all on one logarithmic scale. */
export function sparklines(trials: Trial[]): string {
  const names = trials.map((trial) => trialName(trial).slice(0, NAME_WIDTH));
  const nameWidth = Math.max(...names.map((name) => name.length));
  const width = Math.floor((WIDTH - nameWidth - 4) / 2);
  const role = trials[0].bystander ? 'bystander' : trials[0].load ? 'load' : null;
  const rows = trials.map((trial) => {
    const { columns } = trial.timeline;
    const second = role ? columns[`${role}Latency`] : columns.poolWait;
    return [worstByStep(trial, second, width, true), worstByStep(trial, columns.loopDelay, width, false)];
  });
  const topMs = Math.max(LEAST_TOP_MS, ...rows.flat(2).map((ms) => ms ?? 0));
  const bar = (ms: number | null): string => {
    if (ms === null) return ' ';
    return BARS[
      Math.round((Math.log(Math.max(ms, FLOOR_MS) / FLOOR_MS) / Math.log(topMs / FLOOR_MS)) * (BARS.length - 1))
    ];
  };
  const line = (name: string, left: string, right: string): string =>
    `${name.padEnd(nameWidth)}  ${left.padEnd(width)}  ${right}`.trimEnd();
  return [
    paint.dim(line('', role ? `${role} latency` : 'pool wait', 'loop delay')),
    ...rows.map(([left, right], i) => line(names[i], left.map(bar).join(''), right.map(bar).join(''))),
    paint.dim(
      line(
        '',
        `over ${formatMs(trials[0].durationMs)}, log scale`,
        `▁ ${formatMs(FLOOR_MS)} or less, █ ${formatMs(topMs)}`,
      ),
    ),
  ].join('\n');
}
