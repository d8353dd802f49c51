// What the timeline's panels and the plots share: units, axes, and a uPlot that follows its box and the theme.
import uPlot from 'uplot';
import { formatMs, formatNumber, formatShare } from '../../../format.ts';
import type { Axis } from '../data.ts';
import { onResize } from './dom.ts';
import { colour, FONT, onTheme } from './theme.ts';

/** A log axis has no zero. Anything smaller is drawn here, and read out as it is. */
export const LOG_FLOOR = 0.1;

const exact = (value: number): string => value.toLocaleString('en-US', { maximumSignificantDigits: 4 });

export function valueText(unit: Axis['unit'], value: number | null): string {
  if (unit === 'ms' || value === null) return formatMs(value);
  if (unit === 'ratio') return formatShare(value);
  if (unit === 'nines') return `p${Number((100 - 10 ** (2 - value)).toFixed(Math.max(Math.ceil(value) - 1, 0)))}`;
  return formatNumber(value) + { '/s': '/s', MB: ' MB', count: '' }[unit];
}

export function tickText(unit: Axis['unit'], value: number): string {
  if (unit === 'ms') return value >= 1000 ? `${exact(value / 1000)} s` : `${exact(value)} ms`;
  if (unit === 'ratio') return `${exact(value * 100)}%`;
  if (unit === 'nines') return valueText(unit, value);
  return (value >= 10_000 ? `${exact(value / 1000)}k` : exact(value)) + { '/s': '/s', MB: ' MB', count: '' }[unit];
}

function roundValues(low: number, high: number, mantissas: number[]): number[] {
  const values: number[] = [];
  for (let power = Math.floor(Math.log10(low)); power <= Math.log10(high); power++)
    values.push(...mantissas.map((mantissa) => Number(`${mantissa}e${power}`)));
  return values.filter((value) => value >= low && value <= high);
}

/** From a round value below the data to one above it. */
export function logRange(least: number, most: number): [number, number] {
  const [low, high] = [Math.max(least, LOG_FLOOR), Math.max(most, LOG_FLOOR)];
  const bounds = roundValues(low / 10, high * 10, [1, 2, 5]);
  return [
    bounds.findLast((value) => value < low * 0.9) as number,
    bounds.find((value) => value > high * 1.2) as number,
  ];
}

/** Round values, as many as fit. */
export function logTicks(low: number, high: number, most: number): number[] {
  const [fine, decades] = [roundValues(low, high, [1, 2, 5]), roundValues(low, high, [1])];
  if (fine.length <= most || decades.length < 2) return fine;
  return decades.filter((_, i) => i % Math.ceil(decades.length / most) === 0);
}

export function axis(options: uPlot.Axis): uPlot.Axis {
  return {
    font: `13px ${FONT}`,
    labelFont: `13px ${FONT}`,
    stroke: () => colour('quiet'),
    grid: { stroke: () => colour('grid'), width: 1 },
    ticks: { show: false },
    filter: (_, splits) => splits,
    ...options,
  };
}

export function createChart(
  box: HTMLElement,
  options: Omit<uPlot.Options, 'width' | 'height'>,
  data: uPlot.AlignedData,
  signal: AbortSignal,
): uPlot {
  const size = (): { width: number; height: number } => ({ width: box.clientWidth, height: box.clientHeight });
  const chart = new uPlot({ ...size(), legend: { show: false }, ...options }, data, box);
  onResize(box, () => chart.setSize(size()), signal);
  onTheme(() => chart.redraw(false), signal);
  signal.addEventListener('abort', () => chart.destroy());
  return chart;
}

/** Draws in CSS pixels from the corner of the plotting area, as `valToPos` counts them. */
export function paint(
  chart: uPlot,
  draw: (context: CanvasRenderingContext2D, width: number, height: number) => void,
): void {
  const { ctx: context, bbox } = chart;
  context.save();
  context.translate(bbox.left, bbox.top);
  context.scale(uPlot.pxRatio, uPlot.pxRatio);
  context.setLineDash([]);
  Object.assign(context, { font: `13px ${FONT}`, textAlign: 'left', textBaseline: 'alphabetic' });
  draw(context, bbox.width / uPlot.pxRatio, bbox.height / uPlot.pxRatio);
  context.restore();
}
