import type { Group } from '../data.ts';
import { type Content, html, section } from '../markup.ts';

/** The places where the browser draws the chosen group. `total` counts the groups that the record has. */
export function overTime(groups: Group[], total: number, live: boolean): Content {
  if (groups.length === 0) return null;
  const options = groups.map(({ label }) => html`<option>${label}</option>`);
  const left =
    total > groups.length && html`<span class="quiet">${groups.length} of ${total}; the record has all</span>`;
  const picker = total > 1 && !live && html`<label>Show <select id="group">${options}</select></label> ${left}`;
  const plots =
    groups.some((group) => group.plots.length > 0) &&
    section(
      'Who waited, and for what',
      'On the diagonal, the loop explains the wait: it was blocked. Far above it, the wait was elsewhere, such as in a full thread pool.',
      html`<div id="group-plots" class="plots"></div>`,
    );
  return html`<section>
    <div class="heading"><h2>Latency against loop delay</h2>${picker}<span id="zoom" class="tools"></span></div>
    <div id="timeline" class="card"><noscript>The charts need JavaScript.</noscript></div>
    <p class="hint">Drag to zoom, double-click to reset. With the keyboard: <kbd>←</kbd> <kbd>→</kbd> move,
      <kbd>+</kbd> <kbd>−</kbd> zoom, <kbd>0</kbd> resets.</p>
    ${live && html`<div id="stalls"></div>`}
  </section>${plots}`;
}
