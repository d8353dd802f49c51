import { formatShare, plural } from '../../lab/format.ts';
import { paint, paragraph, plain, WIDTH } from '../../lab/report/terminal/style.ts';
import { MAX_BYTES, MAX_LINES } from './output.ts';
import { lettersOf } from './prediction.ts';
import { PUZZLES, type Puzzle, puzzleSource } from './puzzles.ts';
import type { Line, ModuleSystem, Order, OrderResult, Prediction, SystemResult } from './result.ts';

export const SYSTEM_NAMES: Record<ModuleSystem, string> = { commonjs: 'CommonJS', module: 'an ES module' };
const SHOWN_ORDERS = 4;
/** Of a script that was stopped, the start is enough to see what it does. */
const SHOWN_LINES_IF_STOPPED = 20;
const PLACE_WIDTH = 17;

const command = (): string => (process.env.npm_lifecycle_event === 'order' ? 'npm run order' : 'looplab order');

export function renderList(): string {
  const lines = PUZZLES.map(({ name, summary }) => `  ${name.padEnd(20)}${summary}`);
  return ['Puzzles:', ...lines, '', `Try one with: ${command()} ${PUZZLES[0].name}`].join('\n');
}

export function renderPuzzle(puzzle: Puzzle): string {
  return `${paint.bold(puzzle.name)}: ${puzzle.summary}\n\n${puzzleSource(puzzle).replace(/^(?=.)/gm, '  ')}\n`;
}

function renderLine({ text, place }: Line): string {
  const room = WIDTH - PLACE_WIDTH - 4;
  const shown = text.length > room ? `${text.slice(0, room - 1)}…` : text;
  return `    ${paint.cyan((place ?? '–').padEnd(PLACE_WIDTH))}${plain(shown)}`;
}

function renderEnding({ ending, exitCode, error }: Order): string[] {
  if (error) return `Then it threw, at ${error}`.split('\n').map(plain);
  if (ending === 'timeout')
    return [
      'It was still running, and was stopped. An open server, an interval or an endless loop keeps a process alive. If it only needs longer, raise --timeout.',
    ];
  if (ending === 'output-limit')
    return [`It printed more than ${MAX_LINES} lines or ${MAX_BYTES / 1024} kB, which is the limit.`];
  if (ending === 'signal') return ['It was ended by a signal.'];
  return exitCode === 0 ? [] : [`It exited with code ${exitCode}.`];
}

function renderOrder(order: Order, runs: number): string {
  const { count, traced, lines, exitCode } = order;
  const share = `${count} of ${plural(runs, 'run')} (${formatShare(count / runs)})`;
  const heading = count === 0 ? 'One more run, traced' : traced ? share : `${share}; no traced run printed the same`;
  const shown = exitCode === null ? lines.slice(0, SHOWN_LINES_IF_STOPPED) : lines;
  const notes = [
    ...(lines.length === 0 ? ['It printed nothing.'] : shown.length < lines.length ? ['…'] : []),
    ...renderEnding(order),
  ];
  const indented = notes.map((note) => paragraph(note, '    '));
  return [`  ${heading}`, ...shown.map(renderLine), ...indented].join('\n');
}

function renderSystem({ system, skipped, runs, orders }: SystemResult): string {
  const title = paint.bold(`As ${SYSTEM_NAMES[system]}`);
  if (skipped) return `${title}: cannot run\n${paragraph(plain(skipped.split('\n')[0]), '  ')}`;
  const counted = orders.filter(({ count }) => count > 0).length;
  const shown = orders.filter(({ count }, i) => i < SHOWN_ORDERS || count === 0);
  const hidden = orders.length - shown.length;
  return [
    `${title}: ${plural(counted, 'order')}`,
    ...shown.map((order) => renderOrder(order, runs)),
    ...(hidden > 0 ? [`  --json has the other ${plural(hidden, 'order')}.`] : []),
  ].join('\n');
}

/** Says where a wrong prediction leaves the order that it follows furthest. */
function firstMistake(letters: string, orders: Order[]): string {
  const forks = orders.map((order) => {
    const actual = lettersOf(order);
    let at = 0;
    while (at < letters.length && letters[at] === actual[at]) at++;
    return { at, next: actual[at] };
  });
  const [{ at, next }] = forks.sort((a, b) => b.at - a.at);
  if (at === 0) return `${next ?? 'nothing'} printed first`;
  return `after ${letters[at - 1]} came ${next ?? 'nothing more'}`;
}

function renderPrediction({ letters, matches }: Prediction, systems: SystemResult[]): string {
  const verdicts = systems.map(({ system, runs, orders }) => {
    const counted = orders.filter(({ count }) => count > 0);
    const verdict =
      matches[system] === 0
        ? `${paint.red('not seen')}: ${firstMistake(letters, counted)}`
        : `${paint.green('right')} in ${matches[system]} of ${plural(runs, 'run')}`;
    return `  as ${SYSTEM_NAMES[system].padEnd(14)}${verdict}`;
  });
  return [paint.bold(`You predicted ${[...letters].join(' ')}`), ...verdicts].join('\n');
}

export function renderResult({ systems, prediction, lesson, node, libuv }: OrderResult): string {
  return [
    ...systems.map(renderSystem),
    prediction && renderPrediction(prediction, systems),
    lesson && paragraph(lesson),
    paint.dim(`Node ${node}, libuv ${libuv}. Each run was a fresh process.`),
  ]
    .filter(Boolean)
    .join('\n\n');
}
