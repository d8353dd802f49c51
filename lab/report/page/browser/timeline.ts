import { formatMs } from '../../../format.ts';
import type { Lane } from '../data.ts';
import { button, element, withKeys } from './dom.ts';
import { Panel, type PanelHost } from './panel.ts';
import { PANELS } from './panels.ts';
import { Strip } from './strip.ts';

const LEAST_BUCKETS_IN_VIEW = 4;

/** The panels over one time axis, with one cursor and one zoom. */
export class Timeline implements PanelHost {
  strip: Strip;
  #zoomed: [number, number] | null = null;
  #index: number | null = null;
  #panels: Panel[] = [];
  readonly #where = element('div', 'where');
  readonly #caption = element('p', 'caption');
  /** For screen readers, which get the values only as the keyboard moves. */
  readonly #spoken = element('p', 'unseen');

  constructor(box: HTMLElement, tools: HTMLElement, lanes: Lane[], signal: AbortSignal) {
    this.strip = new Strip(lanes);
    this.#spoken.role = 'status';
    box.replaceChildren(this.#spoken);
    this.#panels = PANELS.map(
      (spec, i) => new Panel(box, spec, i === 0 ? 'main' : i === PANELS.length - 1 ? 'last' : 'middle', this, signal),
    );
    const [{ legend }] = this.#panels;
    legend.prepend(this.#where);
    legend.append(element('div', 'key', element('i', 'swatch stall'), 'stall'), this.#caption);

    const [zoomIn, zoomOut, reset] = [() => this.#scale(0.5), () => this.#scale(2), () => this.zoom(null)];
    tools.replaceChildren(button('', zoomIn, 'Zoom in'), button('', zoomOut, 'Zoom out'), button('', reset, 'Reset'));
    const keys = {
      ArrowRight: ({ shiftKey }: KeyboardEvent) => this.#step(shiftKey ? 10 : 1),
      ArrowLeft: ({ shiftKey }: KeyboardEvent) => this.#step(shiftKey ? -10 : -1),
      Home: () => this.#step(-this.strip.times.length),
      End: () => this.#step(this.strip.times.length),
      ...{ '+': zoomIn, '=': zoomIn, '-': zoomOut, '0': reset, Escape: reset },
    };
    withKeys(box, 'Timeline. Arrow keys move the cursor, plus and minus zoom, and 0 resets.', keys, signal);
    this.pointed(null);
  }

  get range(): [number, number] {
    return this.#zoomed ?? [0, this.strip.endMs];
  }

  update(lanes: Lane[]): void {
    this.strip = new Strip(lanes);
    this.zoom(this.#zoomed);
  }

  zoom(range: [number, number] | null): void {
    const { endMs, lanes } = this.strip;
    const [from, to] = range ?? [0, endMs];
    const spanMs = Math.max(to - from, LEAST_BUCKETS_IN_VIEW * (lanes[0]?.bucketMs ?? 0));
    const start = Math.min(Math.max((from + to - spanMs) / 2, 0), endMs - spanMs);
    this.#zoomed = spanMs < endMs ? [start, start + spanMs] : null;
    for (const panel of this.#panels) panel.update();
    this.pointed(this.#index);
  }

  pointed(index: number | null): void {
    const { times, lanes } = this.strip;
    const lane = index === null ? undefined : this.strip.laneAt(times[index]);
    this.#index = lane ? index : null;
    const seconds = lane && ((times[index as number] - lane.startMs) / 1000).toFixed(2);
    this.#where.textContent = lane ? `${lane.name}, at ${seconds} s` : 'Highest in view';
    const { bucketMs } = lane ?? lanes[0] ?? {};
    this.#caption.textContent = bucketMs
      ? `The longest wait under way in each ${formatMs(bucketMs)}, on a log scale`
      : '';
    for (const panel of this.#panels) panel.readOut(this.#index);
  }

  /** Zooms around the cursor, if there is one. */
  #scale(factor: number): void {
    const [[from, to], index] = [this.range, this.#index];
    const centre = index === null ? (from + to) / 2 : this.strip.times[index];
    this.zoom([centre - ((to - from) * factor) / 2, centre + ((to - from) * factor) / 2]);
    if (index !== null) this.#point(index);
  }

  #step(buckets: number): void {
    const { times } = this.strip;
    const [from, to] = this.range;
    if (times.length < 2) return;
    const start = this.#index ?? times.findIndex((ms) => ms >= from) - 1;
    const index = Math.min(Math.max(start + buckets, 0), times.length - 2);
    if (times[index] < from || times[index] > to)
      this.zoom([times[index] - (to - from) / 2, times[index] + (to - from) / 2]);
    this.#point(index);
  }

  #point(index: number): void {
    // uPlot applies a new range in a microtask.
    queueMicrotask(() => {
      for (const { chart } of this.#panels)
        chart.setCursor({ left: chart.valToPos(this.strip.times[index], 'x'), top: 1 });
      this.pointed(index);
      this.#spoken.textContent = [this.#where.textContent, ...this.#panels.map(({ text }) => text)].join(', ');
    });
  }
}
