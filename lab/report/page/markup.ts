/** Text that is already HTML. Anything else that enters a template is escaped. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Content = Markup | string | number | false | null | undefined | Content[];

function toText(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(toText).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template tag. The templates' own indentation is dropped, since a page repeats some of them hundreds of times. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(strings.map((part, i) => part.replace(/\n\s*/g, '\n') + toText(values[i])).join(''));
}

export function section(title: string, lead: Content, ...body: Content[]): Markup {
  return html`<section><h2>${title}</h2>${lead && html`<p class="lead">${lead}</p>`}${body}</section>`;
}

/** The first cell of each row is its heading. A wide table scrolls, by keyboard too. */
export function table(label: string, heads: Content[], rows: Content[][], kind = 'figures'): Markup {
  const row = ([head, ...cells]: Content[]): Markup =>
    html`<tr><th scope="row">${head}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<div class="card scroll" role="region" aria-label="${label}" tabindex="0"><table class="${kind}">
    <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
    <tbody>${rows.map(row)}</tbody></table></div>`;
}

export function list(items: Content[]): Content {
  return items.length > 0 && html`<ul class="notes">${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

export type Tone = 'good' | 'bad' | 'unsure' | 'plain';

export function badge(tone: Tone, text: string): Markup {
  return html`<span class="badge ${tone}">${text}</span>`;
}
