import { stripVTControlCharacters } from 'node:util';
import Table from 'cli-table3';
import pc from 'picocolors';
import wrapAnsi from 'wrap-ansi';

export const WIDTH = 80;

/** Colour only on a terminal: picocolors by itself would also colour a pipe under CI. */
export const paint: ReturnType<typeof pc.createColors> = pc.createColors(
  pc.isColorSupported && (process.stdout.isTTY === true || !!process.env.FORCE_COLOR),
);

/** Names come from the service and its requests, and must not be able to steer the terminal. */
export function plain(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

/** Wraps to the width, with `lead` before the first line and as many spaces before the others. */
export function paragraph(text: string, lead = ''): string {
  const lines = wrapAnsi(text, WIDTH - lead.length, { hard: true }).split('\n');
  return lines.map((line, i) => (i === 0 ? lead : ' '.repeat(lead.length)) + line).join('\n');
}

/** Like `paragraph`, but breaks lines only between the parts. */
export function fields(parts: string[], lead: string): string {
  const lines: string[] = [];
  for (const part of parts) {
    const joined = lines.length > 0 && `${lines.at(-1)}  ${part}`;
    if (joined && stripVTControlCharacters(lead + joined).length <= WIDTH) lines[lines.length - 1] = joined;
    else lines.push(part);
  }
  return paragraph(lines.join('\n'), lead);
}

const BORDERS = [
  'top',
  'top-mid',
  'top-left',
  'top-right',
  'bottom',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
  'left',
  'left-mid',
  'mid',
  'mid-mid',
  'right',
  'right-mid',
];

/** A table with no borders. The first column is on the left, and wraps if the whole would be too wide. */
export function table(head: string[], rows: string[][]): string {
  const draw = (gap: string, firstWidth: number | null): string => {
    const grid = new Table({
      chars: { ...Object.fromEntries(BORDERS.map((name) => [name, ''])), middle: gap },
      style: { 'padding-left': 0, 'padding-right': 0, head: [], border: [] },
      colAligns: head.map((_, i) => (i === 0 ? 'left' : 'right')),
      colWidths: [firstWidth],
      wordWrap: true,
      wrapOnWordBoundary: false,
    });
    grid.push(
      head.map((text) => ({ content: text.split('\n').map(paint.dim).join('\n'), vAlign: 'bottom' as const })),
      ...rows,
    );
    return grid.toString().replace(/ +$/gm, '');
  };
  const widthOf = (text: string): number =>
    Math.max(
      ...stripVTControlCharacters(text)
        .split('\n')
        .map((line) => line.length),
    );
  const [roomy, tight] = [draw('  ', null), draw(' ', null)];
  if (widthOf(tight) <= WIDTH) return widthOf(roomy) <= WIDTH ? roomy : tight;
  return draw(' ', Math.max(widthOf(rows.map(([first]) => first).join('\n')) - (widthOf(tight) - WIDTH), 8));
}
