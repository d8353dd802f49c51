import { statSync } from 'node:fs';
import { EXIT, UsageError } from '../lab/errors.ts';
import { fromUser } from '../lab/paths.ts';
import { statusLine } from '../lab/report/terminal/progress.ts';
import { unknownName } from '../lab/suggest.ts';
import { ask, askPrediction } from '../workshop/order/ask.ts';
import { observe } from '../workshop/order/observe.ts';
import { judgePrediction, parsePrediction } from '../workshop/order/prediction.ts';
import { PUZZLES, type Puzzle, puzzleFile, puzzleSource } from '../workshop/order/puzzles.ts';
import { renderList, renderPuzzle, renderResult, SYSTEM_NAMES } from '../workshop/order/render.ts';
import type { OrderResult } from '../workshop/order/result.ts';
import type { OrderOptions } from './commands/order.ts';
import { withLab } from './conduct.ts';

interface Subject {
  name: string;
  file: string;
  lesson?: string;
  letters?: string;
}

const canAsk = ({ json }: OrderOptions): boolean => !json && process.stdin.isTTY && process.stdout.isTTY;

/** Runs a file and prints its orders. False if that was interrupted. */
function show({ name, file, lesson, letters }: Subject, options: OrderOptions): Promise<boolean> {
  return withLab(async (lab) => {
    try {
      const systems = await observe(lab, file, {
        runs: options.runs,
        timeoutMs: options.timeout * 1000,
        onRun: (system, done) => statusLine(`As ${SYSTEM_NAMES[system]}: run ${done + 1}`),
      }).finally(() => statusLine(''));
      const result: OrderResult = {
        name,
        node: process.versions.node,
        libuv: process.versions.uv,
        systems,
        prediction: letters ? judgePrediction(letters, systems) : null,
        lesson: lesson ?? null,
      };
      console.log(options.json ? JSON.stringify(result) : renderResult(result));
      return true;
    } catch (error) {
      if (!lab.signal.aborted) throw error;
      process.exitCode = EXIT.interrupted;
      return false;
    }
  });
}

/** False if the learner left. */
async function play(puzzle: Puzzle, options: OrderOptions): Promise<boolean> {
  const source = puzzleSource(puzzle);
  let letters = options.predict === undefined ? '' : parsePrediction(options.predict, source);
  if (!options.json) console.log(renderPuzzle(puzzle));
  if (!letters && canAsk(options)) {
    const answer = await askPrediction(source);
    if (answer === null) return false;
    letters = answer;
    console.log();
  }
  return show({ ...puzzle, file: puzzleFile(puzzle), letters }, options);
}

async function playAll(options: OrderOptions): Promise<void> {
  for (const [i, puzzle] of PUZZLES.entries()) {
    if (i > 0 && (await ask(`\nNext is ${puzzle.name}. Enter goes on, q quits. `)) === null) return;
    process.stdout.write(`\n[${i + 1}/${PUZZLES.length}] `);
    if (!(await play(puzzle, options))) return;
  }
}

function ownFile(name: string): string {
  const file = fromUser(name);
  const names = PUZZLES.map((puzzle) => puzzle.name);
  if (!/[./\\]/.test(name)) throw new UsageError(unknownName('puzzle', name, [...names, 'list']));
  if (!/\.[cm]?[jt]s$/.test(name)) throw new UsageError(`${name} must end in .js, .cjs, .mjs, .ts, .cts or .mts.`);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new UsageError(`There is no file ${file}.`);
  return file;
}

export async function runOrder(name: string | undefined, options: OrderOptions): Promise<void> {
  const puzzle = PUZZLES.find((candidate) => candidate.name === name);
  if (puzzle) return void (await play(puzzle, options));
  const file = name === undefined || name === 'list' ? null : ownFile(name);
  if (options.predict !== undefined)
    throw new UsageError('--predict needs a puzzle, as in: order basics --predict ABCDEF');
  if (name && file) await show({ name, file }, options);
  else if (name === undefined && canAsk(options)) await playAll(options);
  else
    console.log(options.json ? JSON.stringify(PUZZLES.map(({ name, summary }) => ({ name, summary }))) : renderList());
}
