import type uPlot from 'uplot';
import type { Axis, Plot, Point, Series } from '../data.ts';
import { axis, createChart, logRange, logTicks, tickText, valueText } from './chart.ts';
import { button, element, withKeys } from './dom.ts';
import { colourOf, drawGuides, drawSeries, positionOf, shapeOf } from './marks.ts';

/** Two rounds can give an interval of many powers of ten. The axis follows it only this far from its point. */
const INTERVAL_REACH = 3;
const NEAR_PX = 30;

function valuesOn(plot: Plot, side: 'x' | 'y'): number[] {
  const values = plot.series.flatMap(({ points }) =>
    points.flatMap(([x, y, { interval = [] } = {}]) => {
      if (plot.kind === 'scatter') return [x, y];
      const ends = interval.map((end) => Math.min(Math.max(end, y / INTERVAL_REACH), y * INTERVAL_REACH));
      return side === 'x' ? [x] : [y, ...ends];
    }),
  );
  // On a narrow range, a harmless factor of two would look far from the diagonal.
  if (plot.kind === 'scatter') values.push(2, 40);
  return [...values, ...(plot.guides ?? []).filter((guide) => guide.axis === side).map(({ at }) => at)];
}

function scaleOf(plot: Plot, side: 'x' | 'y'): uPlot.Scale {
  const { log, names, unit } = plot[side];
  const values = valuesOn(plot, side);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (log) return { time: false, distr: 3, range: () => logRange(least, most) };
  const top = unit === 'nines' ? Math.max(most * 1.04, 2.1) : most * 1.1 || 1;
  return { time: false, range: () => (names ? [-0.5, names.length - 0.5] : [0, top]) };
}

function axisOf({ label, unit, log, names }: Axis, side: 'x' | 'y'): uPlot.Axis {
  const room = (chart: uPlot): number => (side === 'x' ? (chart.width - 90) / 62 : chart.height / 36);
  const options: uPlot.Axis = {
    size: side === 'x' ? 26 : 58,
    label: log ? `${label} (log)` : label,
    labelSize: 20,
    values: (_, splits) => splits.map((value) => names?.[value] ?? tickText(unit, value)),
  };
  if (log) options.splits = (chart, _, low, high) => logTicks(low, high, room(chart));
  if (unit === 'nines')
    options.splits = (_, __, ___, high) => [Math.log10(2), 1, 2, 3, 4, 5, 6].filter((at) => at <= high);
  if (names) {
    const widthPx = 12 + 8 * Math.max(...names.map(({ length }) => length));
    options.splits = ({ width }) =>
      [...names.keys()].filter((i) => i % Math.ceil((names.length * widthPx) / (width - 90)) === 0);
  }
  return axis(options);
}

function pointText(plot: Plot, { name }: Series, [x, y, { interval, note } = {}]: Point): string {
  const across = plot.x.names ? `${plot.x.label}=${plot.x.names[x]}` : valueText(plot.x.unit, x);
  const range = interval ? ` (${interval.map((end) => valueText(plot.y.unit, end)).join(' to ')})` : '';
  const place = plot.kind === 'scatter' ? `with a loop delay of ${across}` : `at ${across}`;
  return `${name}: ${valueText(plot.y.unit, y)}${range} ${place}${note ? `, ${note}` : ''}`;
}

function keyOf(series: Series, toggle: () => boolean): HTMLElement {
  const swatch = element('i', 'shape');
  swatch.innerHTML = `<svg viewBox="-7 -7 14 14"><path d="${shapeOf(series)}"/></svg>`;
  swatch.style.color = `var(--${colourOf(series)})`;
  const key = button('key', () => Object.assign(key, { ariaPressed: String(toggle()) }), swatch, series.name);
  key.ariaPressed = 'true';
  return key;
}

/** A figure with its legend. The pointer or the arrow keys read out one point at a time. */
export function mountPlot(parent: HTMLElement, plot: Plot, signal: AbortSignal): void {
  const [box, legend, readout, ring] = [
    element('div', 'chart'),
    element('div', 'legend'),
    element('p', 'readout'),
    element('i', 'ring'),
  ];
  parent.append(element('figure', `card ${plot.kind}`, element('figcaption', '', plot.title), legend, box, readout));
  const shown = new Set(plot.series);
  const entries = (): [Series, Point][] =>
    plot.series
      .filter((each) => shown.has(each))
      .flatMap((series) => series.points.map((point): [Series, Point] => [series, point]));
  let chosen = -1;

  const chart = createChart(
    box,
    {
      padding: [20, 22, 0, 0],
      series: [{}, {}],
      scales: { x: scaleOf(plot, 'x'), y: scaleOf(plot, 'y') },
      axes: [axisOf(plot.x, 'x'), axisOf(plot.y, 'y')],
      cursor: { show: false },
      hooks: {
        draw: [
          (drawn) => {
            drawGuides(drawn, plot);
            for (const series of shown) drawSeries(drawn, plot, series);
          },
        ],
      },
    },
    // uPlot draws the axes only. The series share no x values, which its own lines need.
    [
      [1, 2],
      [null, null],
    ],
    signal,
  );

  function choose(index: number): void {
    chosen = index;
    const entry = entries()[index];
    readout.textContent = entry ? pointText(plot, ...entry) : '';
    if (!entry) return void ring.remove();
    const [left, top] = positionOf(chart, plot, entry[1]);
    Object.assign(chart.over.appendChild(ring).style, { left: `${left}px`, top: `${top}px` });
  }

  chart.over.addEventListener('pointerleave', () => choose(-1));
  chart.over.addEventListener('pointermove', ({ offsetX, offsetY }) => {
    const distances = entries().map(([, point]) => {
      const [left, top] = positionOf(chart, plot, point);
      return Math.hypot(left - offsetX, top - offsetY);
    });
    choose(distances.indexOf(Math.min(...distances, NEAR_PX)));
  });
  const step = (by: number) => (event: KeyboardEvent) =>
    choose(Math.min(Math.max(chosen + by * (event.shiftKey ? 10 : 1), 0), entries().length - 1));
  const keys = { ArrowRight: step(1), ArrowLeft: step(-1), Escape: () => choose(-1) };
  withKeys(box, `${plot.title}. Arrow keys step through the points.`, keys, signal);
  readout.role = 'status';

  if (plot.series.length === 1) return;
  const toggle = (series: Series): boolean => {
    if (!shown.delete(series)) shown.add(series);
    choose(-1);
    chart.redraw(false);
    return shown.has(series);
  };
  legend.append(...plot.series.map((series) => keyOf(series, () => toggle(series))));
}
