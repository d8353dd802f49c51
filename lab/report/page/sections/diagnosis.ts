import { formatMs } from '../../../format.ts';
import type { Cause, Culprit, Finding, RunRecord, Trial } from '../../../run/record.ts';
import { adviceFor } from '../../advice.ts';
import { profiled, representatives } from '../../cpuprofile.ts';
import { placeText } from '../../notes.ts';
import { trialName } from '../../terminal/figures.ts';
import type { Drawings } from '../data.ts';
import { flameTree } from '../flame-tree.ts';
import { badge, type Content, html, type Markup, section, type Tone } from '../markup.ts';

/** For all the flame graphs of a page, which keeps them to about 200 kB. */
const MAX_FRAMES = 1500;

const toneOf = (cause: Cause): Tone =>
  cause === 'healthy' ? 'good' : cause === 'unknown' || cause === 'waiting' ? 'unsure' : 'bad';

export function culpritLine(culprit: Culprit): Markup {
  const { function: name, route, via } = culprit;
  return html`<b>${name}</b> <code>${placeText(culprit)}</code> <span>${route ?? '(background)'}</span>
    ${via && html`<span>→ ${via}</span>`}`;
}

function culpritItem(culprit: Culprit, topMs: number): Markup {
  const { blockedMs, source, line, stack } = culprit;
  const frames = stack.map((frame) => `at ${frame.function}${frame.file && ` (${placeText(frame)})`}`);
  return html`<li>
    <div class="culprit"><span class="who">${culpritLine(culprit)}</span>
      <span class="cost"><i style="width:${((4 * blockedMs) / (topMs || 1)).toFixed(2)}rem"></i>${formatMs(blockedMs)}</span></div>
    ${source && html`<pre class="source"><span class="line">${line}</span><code>${source}</code></pre>`}
    ${frames.length > 1 && html`<details><summary>Stack</summary><pre>${frames.join('\n')}</pre></details>`}
  </li>`;
}

function findingBlock({ cause, summary, evidence }: Finding, trial: Trial, advise: boolean): Markup {
  const culprits = trial.diagnosis.culprits.filter((each) => each.cause === cause);
  const { text, scenario } = adviceFor(cause, culprits[0]);
  const items = culprits.map((each) => culpritItem(each, culprits[0].blockedMs));
  return html`<div class="finding">
    <p>${badge(toneOf(cause), cause)} ${summary}</p>
    ${items.length > 0 && html`<ol class="culprits">${items}</ol>`}
    <dl>
      ${evidence.length > 0 && html`<dt>Evidence</dt><dd>${evidence.map((each) => html`<div>${each}</div>`)}</dd>`}
      ${advise && html`<dt>What to do</dt><dd>${text}</dd>`}
      ${advise && scenario && html`<dt>See the fix</dt><dd><code>looplab scenario ${scenario}</code></dd>`}
    </dl>
  </div>`;
}

function whichTrial({ trials, capacity }: RunRecord): string | null {
  if (capacity) return 'From the highest rate that was tried with each variant.';
  return trials.some(({ round }) => round > 1) ? 'From the first round of each variant.' : null;
}

export function diagnoses(record: RunRecord): Content {
  const trials = representatives(record);
  // A lesson's variants are its advice.
  const advise = record.settings.lesson === null;
  const cards = trials.map(
    (trial) => html`<article class="card">
      ${(record.settings.variants.length > 1 || trial.instrumentedBy) && html`<h3>${trialName(trial)}</h3>`}
      ${trial.diagnosis.findings.map((finding) => findingBlock(finding, trial, advise))}
    </article>`,
  );
  return (
    cards.length > 0 &&
    section(
      'Cause and culprits',
      whichTrial(record),
      cards.length > 2 ? html`<div class="plots">${cards}</div>` : cards,
    )
  );
}

export function flameGraphs(record: RunRecord, drawings: Drawings): Content {
  const all = profiled(record);
  const stalled = ({ trial }: (typeof all)[number]): number => trial.loop.stalledShare ?? 0;
  const worst = all.toSorted((a, b) => stalled(b) - stalled(a))[0];
  const graphs = all.map((each) => {
    const tree = flameTree(each.trial.profile, Math.floor(MAX_FRAMES / all.length));
    return html`<details class="card" data-flame="${drawings.flames.push(tree) - 1}" ${each === worst && html`open`}>
      <summary><b>${trialName(each.trial)}</b> <span class="quiet">${formatMs(tree.value)} of stacks,
        also saved as <code>${each.file}</code></span></summary>
    </details>`;
  });
  const lead = html`Only the stacks seen while the loop was stalled. Width is time, callers are above, and
    <mark>the service's own code</mark> is coloured. ${whichTrial(record)}`;
  return graphs.length > 0 && section('Time inside stalls', lead, graphs);
}
