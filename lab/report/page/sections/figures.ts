import type { RunRecord, Trial } from '../../../run/record.ts';
import { budgetSentence } from '../../budgets.ts';
import { expectationText, warningLines } from '../../notes.ts';
import { figuresGrid, processesGrid, trialName } from '../../terminal/figures.ts';
import { badge, type Content, html, list, type Markup, section, table } from '../markup.ts';

/** A long study can have a note, and has a row, for each of its trials. The record keeps them all. */
const MAX_NOTES = 20;
const MAX_ROWS = 400;

export function budgets(record: RunRecord): Content {
  const items = record.budgets.map(
    (each) =>
      html`<li>${each.met ? badge('good', 'met') : badge('bad', 'missed')} ${budgetSentence(each, record)}</li>`,
  );
  return items.length > 0 && section('Budgets', null, html`<ul class="card checks">${items}</ul>`);
}

function everyTrial({ trials, capacity }: RunRecord): Markup {
  const { head, rows } = figuresGrid(trials.slice(0, MAX_ROWS));
  const key = ({ offered, round }: Trial): Content => (capacity ? offered.rate : round);
  const keyed = rows.map(([name, ...cells], i) => [name, key(trials[i]), ...cells]);
  const title = rows.length < trials.length ? `The first ${rows.length} of ${trials.length} trials` : 'Every trial';
  return html`<details><summary>${title}, in the order that they ran</summary>
    ${table(title, head.toSpliced(1, 0, capacity ? 'offered\n/s' : 'round'), keyed)}</details>`;
}

function oneRound({ trials }: RunRecord): Content {
  const { head, rows } = figuresGrid(trials);
  const clusters = trials
    .filter(({ processes }) => processes.length > 1)
    .map((trial) => {
      const processes = processesGrid(trial);
      return html`<p class="lead">${trialName(trial)}: the loop's figures are of the worst of these processes.</p>
        ${table('Processes', processes.head, processes.rows)}`;
    });
  return [table('Figures', head, rows), clusters];
}

function attachments({ trials }: RunRecord, linked: boolean): Content[] {
  return trials
    .filter(({ instrumentedBy }) => instrumentedBy !== null)
    .map(({ variant, instrumentedBy, attachment }) => {
      const href = `./${attachment?.split(/[/\\]/).map(encodeURIComponent).join('/')}`;
      const report = linked ? html`<a href="${href}">${attachment}</a>` : html`<code>${attachment}</code>`;
      return html`${variant} ran under ${instrumentedBy}, which slows it, so that trial is left out of comparisons.
        ${attachment && html`Its report: ${report}`}`;
    });
}

export function figures(record: RunRecord, live: boolean): Content {
  if (record.trials.length === 0) return null;
  const warnings = warningLines(record);
  const more = warnings.splice(MAX_NOTES).length;
  const notes = [...attachments(record, !live), ...warnings, ...(more > 0 ? [`${more} more are in the record.`] : [])];
  return section('Figures', null, record.study || record.capacity ? everyTrial(record) : oneRound(record), list(notes));
}

export function lesson({ settings, expectations }: RunRecord): Content {
  const tones = { held: 'good', missed: 'bad', 'not applicable': 'plain', 'not run': 'plain' } as const;
  const items = expectations.map(
    (each) => html`<li>${badge(tones[each.outcome], each.outcome)}
      <span>${each.why}: <span class="quiet">${expectationText(each)}</span></span></li>`,
  );
  if (!settings.lesson && items.length === 0) return null;
  return section(
    settings.lesson ? 'The lesson' : 'Expectations',
    null,
    html`<p class="prose">${settings.lesson} ${settings.source && html`Read <code>${settings.source}</code>.`}</p>`,
    items.length > 0 && html`<ul class="card checks">${items}</ul>`,
  );
}

export function setup({ id, settings, environment }: RunRecord): Markup {
  const { looplab, node, libuv, platform, cpu, cores, memoryMb } = environment;
  const rows = settings.variants.map(({ name, command, requests }) => [
    name,
    command,
    requests.slice(0, 20).join(', ') + (requests.length > 20 ? ` and ${requests.length - 20} more` : ''),
  ]);
  return html`<footer>
    <details><summary>What was run</summary>${table('What was run', ['variant', 'command', 'load'], rows, 'words')}</details>
    <p>${settings.bystander && `Bystander: ${settings.bystander.request}. `}Run ${id}. ${cpu}, ${cores} cores,
      ${Math.round(memoryMb / 1024)} GB, ${platform}. looplab ${looplab} on Node ${node}, libuv ${libuv}.</p>
  </footer>`;
}
