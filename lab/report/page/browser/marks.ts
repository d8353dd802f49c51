// How a plot's series look. Each has a shape and a dash as well as a colour, so none is told by colour alone.
import type uPlot from 'uplot';
import type { Plot, Point, Series } from '../data.ts';
import { LOG_FLOOR, paint } from './chart.ts';
import { colour, translucent } from './theme.ts';

const COLOURS = 7;
/** SVG paths within 6 units of the origin. Their number shares no factor with that of the colours. */
const SHAPES = [
  'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  'M-4.4-4.4h8.8v8.8h-8.8z',
  'M0-5.8L5.8 4.6H-5.8z',
  'M0-6L6 0L0 6L-6 0z',
  'M0 5.8L5.8-4.6H-5.8z',
  'M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z',
];
const DASHES = [[], [], [8, 4], [2, 3], [10, 3, 2, 3]];

export const colourOf = ({ style }: Series): string => `c${style % COLOURS}`;
export const shapeOf = ({ style }: Series): string => SHAPES[style % SHAPES.length];

export function positionOf(chart: uPlot, plot: Plot, [x, y]: Point): [number, number] {
  const at = (axis: 'x' | 'y', value: number): number =>
    chart.valToPos(plot[axis].log ? Math.max(value, LOG_FLOOR) : value, axis);
  return [at('x', x), at('y', y)];
}

function strokeThrough(context: CanvasRenderingContext2D, positions: number[][], dash: number[]): void {
  context.setLineDash(dash);
  context.beginPath();
  for (const [x, y] of positions) context.lineTo(x, y);
  context.stroke();
  context.setLineDash([]);
}

export function drawGuides(chart: uPlot, plot: Plot): void {
  paint(chart, (context, width, height) => {
    Object.assign(context, { strokeStyle: colour('quiet'), fillStyle: colour('quiet'), lineWidth: 1 });
    for (const { axis, at, label } of plot.guides ?? []) {
      const [x, y] = positionOf(chart, plot, [at, at]);
      strokeThrough(
        context,
        axis === 'x'
          ? [
              [x, 0],
              [x, height],
            ]
          : [
              [0, y],
              [width, y],
            ],
        [5, 4],
      );
      context.textAlign = axis === 'x' ? (x < width * 0.15 ? 'left' : x > width * 0.85 ? 'right' : 'center') : 'left';
      context.fillText(label, axis === 'x' ? x : 6, axis === 'x' ? -5 : y - 6);
    }
    if (plot.kind !== 'scatter') return;
    strokeThrough(
      context,
      [
        [0, height],
        [width, 0],
      ],
      [5, 4],
    );
    context.fillText('↖ waiting elsewhere', 0, -5);
    context.translate(width * 0.72, height * 0.28);
    context.rotate(-Math.atan2(height, width));
    context.textAlign = 'center';
    context.fillText('waiting for the loop', 0, 22);
  });
}

export function drawSeries(chart: uPlot, plot: Plot, series: Series): void {
  const { kind } = plot;
  const { points, style } = series;
  const positions = points.map((point) => positionOf(chart, plot, point));
  const [name, shape] = [colourOf(series), new Path2D(shapeOf(series))];
  const size = kind === 'scatter' ? Math.min(Math.max(2.2 / points.length ** 0.3, 0.5), 1.2) : 0.9;
  paint(chart, (context, _, height) => {
    Object.assign(context, { strokeStyle: colour(name), lineWidth: 2.25, lineJoin: 'round' });
    if (kind !== 'scatter') strokeThrough(context, positions, DASHES[style % DASHES.length]);
    points.forEach(([x, , { interval, hollow } = {}], i) => {
      if (kind === 'curves' && i < points.length - 1) return;
      context.lineWidth = 1.5;
      const ends = (interval ?? []).map((end) => positionOf(chart, plot, [x, end]));
      strokeThrough(
        context,
        ends.map(([left, top]) => [left, Math.min(Math.max(top, 0), height)]),
        [],
      );
      for (const [left, top] of ends)
        if (top >= 0 && top <= height)
          strokeThrough(
            context,
            [
              [left - 4, top],
              [left + 4, top],
            ],
            [],
          );

      const marker = new Path2D();
      marker.addPath(shape, new DOMMatrix([size, 0, 0, size, ...positions[i]]));
      context.fillStyle = hollow ? colour('card') : translucent(name, kind === 'scatter' ? 0.45 : 1);
      context.lineWidth = kind === 'scatter' ? 1 : 1.75;
      context.fill(marker);
      context.stroke(marker);
    });
  });
}
