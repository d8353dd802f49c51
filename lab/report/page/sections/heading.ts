import type { RunRecord } from '../../../run/record.ts';
import { findingSentence } from '../../finding.ts';
import { conditionsText } from '../../notes.ts';
import { commandLines } from '../../study.ts';
import { badge, html, type Markup, type Tone } from '../markup.ts';

const STATUS: Record<RunRecord['status'], [Tone, string] | null> = {
  complete: null,
  failed: ['bad', 'failed'],
  interrupted: ['unsure', 'interrupted'],
  running: ['unsure', 'unfinished'],
};

/** `activity` is what a live run is doing, and stands in for the finding until there is one. */
export function heading(record: RunRecord, activity?: string): Markup {
  const { settings, status, error, trials, startedAt } = record;
  const state = activity ? null : STATUS[status];
  const finding = activity ?? findingSentence(record);
  const lines = [
    settings.summary,
    ...(record.sweep ? [] : commandLines(record)),
    trials.length > 0 && conditionsText(record),
  ];
  return html`<header>
    <div class="bar">
      <span class="brand">looplab</span>
      <span class="run">${settings.mode} <b>${settings.scenario}</b></span>
      ${state && badge(...state)}
      ${activity && html`<span id="live" class="badge good" role="status">live</span>`}
      <time datetime="${startedAt}">${startedAt.slice(0, 16).replace('T', ' ')} UTC</time>
      <button type="button" id="theme">Light / dark</button>
    </div>
    <h1 class="${finding.length > 200 ? 'long' : ''}">${finding}</h1>
    ${error && html`<p class="error">${error}</p>`}
    <div class="lead">${lines.map((line) => line && html`<div>${line}</div>`)}</div>
  </header>`;
}
