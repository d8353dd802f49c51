// The page's script: it draws into the places that the markup leaves, and on the live page follows the run.
import 'uplot/dist/uPlot.min.css';
import './page.css';
import './tables.css';
import './charts.css';
import type { Drawings, Group, Page, Tick } from '../data.ts';
import { mountFlame } from './flame.ts';
import { mountPlot } from './plot.ts';
import { toggleTheme } from './theme.ts';
import { Timeline } from './timeline.ts';

const byId = (id: string): HTMLElement | null => document.getElementById(id);

let mounted = new AbortController();
let showTick: (tick: Tick) => void = () => {};

function mountGroups(groups: Group[], signal: AbortSignal): void {
  const [box, tools, plots] = [byId('timeline'), byId('zoom'), byId('group-plots')];
  if (!box || !tools) return;
  const timeline = new Timeline(box, tools, groups[0].lanes, signal);
  let shown = new AbortController();
  const showPlots = (group: Group): void => {
    shown.abort();
    shown = new AbortController();
    if (!plots) return;
    // Every cell is there before any is measured, since their number decides their width.
    plots.replaceChildren(...group.plots.map(() => document.createElement('div')));
    for (const [i, plot] of group.plots.entries())
      mountPlot(plots.children[i] as HTMLElement, plot, AbortSignal.any([signal, shown.signal]));
  };
  showPlots(groups[0]);
  byId('group')?.addEventListener('change', ({ target }) => {
    const group = groups[(target as HTMLSelectElement).selectedIndex];
    timeline.update(group.lanes);
    timeline.zoom(null);
    showPlots(group);
  });
  showTick = ({ lane, stalls }) => {
    timeline.update([...groups[0].lanes, lane]);
    Object.assign(byId('stalls') ?? {}, { innerHTML: stalls });
  };
}

function mount({ groups, plots, flames }: Drawings): void {
  mounted.abort();
  mounted = new AbortController();
  const { signal } = mounted;
  byId('theme')?.addEventListener('click', toggleTheme);
  mountGroups(groups, signal);
  for (const place of document.querySelectorAll<HTMLElement>('[data-plot]'))
    mountPlot(place, plots[Number(place.dataset.plot)], signal);
  for (const place of document.querySelectorAll<HTMLDetailsElement>('[data-flame]')) {
    const draw = (): void => mountFlame(place, flames[Number(place.dataset.flame)], signal);
    if (place.open) draw();
    else place.addEventListener('toggle', draw, { once: true });
  }
}

/** The browser keeps trying after the run has ended, so an open tab picks up the next run on this port. */
function follow(): void {
  const events = new EventSource('events');
  events.addEventListener('page', ({ data }) => {
    const { title, body, drawings }: Page = JSON.parse(data);
    const top = scrollY;
    document.title = title;
    (byId('page') as HTMLElement).innerHTML = body;
    mount(drawings);
    scrollTo({ top });
  });
  events.addEventListener('tick', ({ data }) => showTick(JSON.parse(data)));
  events.addEventListener('error', () =>
    Object.assign(byId('live') ?? {}, { className: 'badge bad', textContent: 'disconnected' }),
  );
}

mount(JSON.parse(byId('drawings')?.textContent as string));
if ('live' in document.documentElement.dataset) follow();
