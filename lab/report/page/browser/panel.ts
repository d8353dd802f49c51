import uPlot from 'uplot';
import { axis, createChart, LOG_FLOOR, logRange, logTicks, paint, tickText, valueText } from './chart.ts';
import { button, element } from './dom.ts';
import type { Line, PanelSpec } from './panels.ts';
import type { Strip, Value } from './strip.ts';
import { colour, FONT, translucent } from './theme.ts';

const TICK_SPACE = 70;

export interface PanelHost {
  strip: Strip;
  range: [number, number];
  zoom(range: [number, number] | null): void;
  pointed(index: number | null): void;
}

/** Marks the stalls, parts the trials and, in the main panel, names them. */
function drawBackground(chart: uPlot, { lanes }: Strip, main: boolean): void {
  paint(chart, (context, width, height) => {
    const at = (ms: number): number => Math.min(Math.max(chart.valToPos(ms, 'x'), 0), width);
    for (const { name, startMs, durationMs, stalls } of lanes) {
      const [left, right] = [at(startMs), at(startMs + durationMs)];
      context.fillStyle = colour('lane');
      context.fillRect(left, 0, right - left, height);
      if (!main || right === left) continue;

      context.fillStyle = colour('c0');
      for (const [atMs, lengthMs] of stalls) {
        const [from, to] = [at(startMs + Math.max(atMs, 0)), Math.min(at(startMs + atMs + lengthMs), right)];
        if (to > from) context.fillRect(from, -9, Math.max(to - from - 1, 1), 7);
      }
      Object.assign(context, { font: `600 ${right - left < 130 ? 12 : 15}px ${FONT}`, fillStyle: colour('text') });
      // Variants' names tend to differ at their end, and a sweep's only in the value.
      let shown = (right - left < 320 ? name.replace(/^\w{9,}=/, '') : name).slice(-80);
      while (shown.length > 2 && context.measureText(shown).width > right - left + 4) shown = `…${shown.slice(2)}`;
      context.fillText(shown, left, -16);
    }
  });
}

/** The indexes of values with no neighbour, which a line would not show. */
function isolated(chart: uPlot, series: number): number[] {
  const values = chart.data[series] as (number | null)[];
  const alone = (i: number): boolean => typeof values[i - 1] !== 'number' && typeof values[i + 1] !== 'number';
  return [...values.keys()].filter((i) => typeof values[i] === 'number' && alone(i));
}

function seriesOf({ colour: name, width = 1.5, dash, filled }: Line): uPlot.Series {
  const stroke = (): string => colour(name);
  return {
    stroke,
    width,
    dash: dash?.map((length) => length * uPlot.pxRatio),
    fill: filled ? () => translucent(name, 0.18) : undefined,
    points: { show: false, filter: isolated, size: 5, fill: stroke },
  };
}

function topOf(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([1, 1.5, 2, 3, 4, 5, 6, 8].find((step) => step * power >= most) ?? 10);
}

/** One chart of the timeline, with its legend, which reads out the values under the cursor. */
export class Panel {
  readonly chart: uPlot;
  readonly legend: HTMLElement;
  readonly #spec: PanelSpec;
  readonly #host: PanelHost;
  readonly #keys: HTMLElement[];
  #values: Value[][] = [];

  constructor(
    parent: HTMLElement,
    spec: PanelSpec,
    place: 'main' | 'middle' | 'last',
    host: PanelHost,
    signal: AbortSignal,
  ) {
    this.#spec = spec;
    this.#host = host;
    this.#keys = spec.lines.map((line, i) => this.#key(line, i + 1));
    this.legend = element('div', 'legend', ...(place === 'main' ? this.#keys.toReversed() : this.#keys));
    const box = element('div', 'chart');
    box.addEventListener('dblclick', () => host.zoom(null));
    parent.append(element('div', `panel ${place}`, this.legend, box));

    const { unit, log, leastTop } = spec;
    const ticks = ({ width }: uPlot): Map<number, string> => host.strip.ticks(...host.range, width / TICK_SPACE);
    const options: Parameters<typeof createChart>[1] = {
      padding: [place === 'main' ? 34 : 9, 14, place === 'middle' ? 9 : 0, 0],
      series: [{}, ...spec.lines.map(seriesOf)],
      scales: {
        x: { time: false, range: () => host.range },
        y: log
          ? { distr: 3, range: (_, least, most) => logRange(Math.min(least ?? 2, 2), Math.max(most ?? 0, leastTop)) }
          : { range: (_, __, most) => [0, topOf(Math.max(most ?? 0, leastTop))] },
      },
      axes: [
        axis({
          size: place === 'middle' ? 0 : 26,
          gap: 6,
          splits: (chart) => [...ticks(chart).keys()],
          values: (chart) => (place === 'middle' ? [] : [...ticks(chart).values()]),
        }),
        axis({
          size: 66,
          splits: (_, __, low, high) => (log ? logTicks(low, high, 8) : [low, high]),
          values: (_, splits) => splits.map((value) => (value === 0 ? '0' : tickText(unit, value))),
        }),
      ],
      cursor: {
        y: false,
        sync: { key: 'timeline' },
        drag: { setScale: false },
        points: { size: 7 },
        bind: { dblclick: () => null },
      },
      hooks: {
        drawClear: [(chart) => drawBackground(chart, host.strip, place === 'main')],
        setCursor: [({ cursor }) => place === 'main' && host.pointed(cursor.idx ?? null)],
        setSelect: [(chart) => this.#selected(chart, place === 'main')],
      },
    };
    this.chart = createChart(box, options, this.#data(), signal);
  }

  update(): void {
    this.chart.setData(this.#data());
  }

  get text(): string {
    return this.#keys
      .flatMap((key, i) => (key.hidden ? [] : `${this.#spec.lines[i].label} ${key.lastChild?.textContent}`))
      .join(', ');
  }

  /** The values at one place, or with none the highest in view. */
  readOut(index: number | null): void {
    const { strip, range } = this.#host;
    const inView = (i: number): boolean => strip.times[i] >= range[0] && strip.times[i] <= range[1];
    this.#values.forEach((values, line) => {
      const read = values.filter(
        (value, i): value is number => typeof value === 'number' && (index === null ? inView(i) : i === index),
      );
      (this.#keys[line].lastChild as Node).textContent = valueText(
        this.#spec.unit,
        read.length > 0 ? Math.max(...read) : null,
      );
    });
  }

  #data(): uPlot.AlignedData {
    const { strip } = this.#host;
    this.#values = this.#spec.lines.map(({ column }) => strip.values(column));
    this.#values.forEach((values, line) => {
      this.#keys[line].hidden = this.#values.length > 1 && !values.some((value) => typeof value === 'number');
    });
    const floor = this.#spec.log ? LOG_FLOOR : 0;
    return [
      strip.times,
      ...this.#values.map((values) =>
        values.map((value) => (typeof value === 'number' ? Math.max(value, floor) : value)),
      ),
    ];
  }

  /** A drag in any panel reaches all of them, and the main one acts on it. */
  #selected(chart: uPlot, main: boolean): void {
    const { left, width } = chart.select;
    if (main && width > 4) this.#host.zoom([chart.posToVal(left, 'x'), chart.posToVal(left + width, 'x')]);
    chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  }

  #key({ label, colour: name, dash, filled }: Line, series: number): HTMLElement {
    const swatch = element('i', `swatch ${filled ? 'filled' : !dash ? '' : dash[0] > 2 ? 'dashed' : 'dotted'}`);
    swatch.style.color = `var(--${name})`;
    const parts = [swatch, element('span', '', label), element('b', '')];
    if (this.#spec.lines.length === 1) return element('div', 'key', ...parts);
    const key = button(
      'key',
      () => {
        const show = key.ariaPressed !== 'true';
        key.ariaPressed = String(show);
        this.chart.setSeries(series, { show });
      },
      ...parts,
    );
    key.ariaPressed = 'true';
    return key;
  }
}
