import { readFileSync } from 'node:fs';
import { inPackage } from '../../lab/paths.ts';

export interface Puzzle {
  name: string;
  summary: string;
  /** Shown after the runs. It gives the reason; the orders themselves come only from running the file. */
  lesson: string;
}

/** In teaching order. Each has a file in puzzles/, whose printed lines start with a letter for the learner to type. */
export const PUZZLES: Puzzle[] = [
  {
    name: 'basics',
    summary: 'a line, a timer, an immediate, a promise and a nextTick',
    lesson:
      'The script runs to its end. Then Node empties the nextTick queue and the promise queue, and only then turns the loop, where the timer and the immediate may come in either order. An ES module swaps the two queues: see es-module.',
  },
  {
    name: 'looks-async',
    summary: 'an event listener and a promise executor',
    lesson:
      'emit() calls its listeners and new Promise() calls its executor on the spot. Wrapping slow work in either does not move it off the loop. Only the then() callback is queued.',
  },
  {
    name: 'es-module',
    summary: 'the same file as CommonJS and as an ES module',
    lesson:
      'After a CommonJS script, the nextTick queue goes first. The body of an ES module is itself run from the promise queue, and Node finishes that queue before it looks at the other. queueMicrotask() shares the promise queue.',
  },
  {
    name: 'timer-or-immediate',
    summary: 'setTimeout 0 against setImmediate',
    lesson:
      'A timer of 0 is a timer of 1 ms. It goes first only if it is due when the loop looks at its timers before the check phase, which depends on the machine and the moment. Even where one order won every run, do not rely on it.',
  },
  {
    name: 'inside-io',
    summary: 'the same race, started from an I/O callback',
    lesson:
      'An I/O callback runs in the poll phase, and check comes before timers from there, so the immediate always wins. Both queues are emptied first, nextTick before promises, in an ES module too.',
  },
  {
    name: 'drain',
    summary: 'two callbacks in one phase, each with microtasks',
    lesson:
      'Node empties both queues after every callback, not once per phase. The second immediate waits for all that the first one queued. Timers behave in the same way.',
  },
  {
    name: 'nested-queues',
    summary: 'microtasks that queue microtasks',
    lesson:
      'Each queue runs until it is empty, with whatever is added meanwhile. So a nextTick does not jump ahead of promises once the promise queue has started.',
  },
  {
    name: 'timer-or-io',
    summary: 'setTimeout 0 against a file operation',
    lesson:
      'This is a race between 1 ms on the clock and a thread of the pool. The order of the phases settles only which goes first when both are ready.',
  },
  {
    name: 'late-timer',
    summary: 'timers that fall due during other work',
    lesson:
      'Nothing interrupts running JavaScript. A delay is only a minimum: overdue timers wait for the timers phase, and then run in the order in which they fell due.',
  },
  {
    name: 'close',
    summary: "a socket's close event, an immediate and a timer",
    lesson:
      'destroy() only asks for the socket to be closed. Its close event has a phase of its own, after check and before the next timers.',
  },
  {
    name: 'tick-loop',
    summary: 'a recursive nextTick and a timer',
    lesson:
      'The loop moves on only when the nextTick queue is empty, and each step refills it. The steps are short, yet timers and I/O wait as if for one long call. The starvation scenario shows the cost to a server.',
  },
  {
    name: 'immediate-loop',
    summary: 'a recursive setImmediate and a timer',
    lesson:
      'An immediate that is queued during the check phase waits for the next turn of the loop, so timers and I/O run between the steps. This is how to cut long work into chunks.',
  },
  {
    name: 'async-await',
    summary: 'where an async function stops and resumes',
    lesson:
      'An async function runs at once, up to its first await. The rest joins the promise queue when the awaited value is ready, so each level of await goes to the back of that queue.',
  },
  {
    name: 'await-loop',
    summary: 'a loop that awaits, and a timer',
    lesson:
      'Awaiting something that is already done goes through the promise queue and never reaches the loop. To let others in, await setImmediate() from node:timers/promises.',
  },
  {
    name: 'full-pool',
    summary: 'a quick file operation behind four hashes',
    lesson:
      'Hashing and file operations share the thread pool, which has four threads unless UV_THREADPOOL_SIZE says otherwise. The stat cannot start until a hash has finished, although the loop is idle.',
  },
  {
    name: 'keep-alive',
    summary: 'what keeps a process alive',
    lesson:
      'The loop turns while a timer, socket or request holds it. A pending promise does not, nor does a timer after unref(), though that still fires if something else keeps the loop turning. With nothing left, Node emits beforeExit and then exit.',
  },
  {
    name: 'exit',
    summary: 'what process.exit() leaves undone',
    lesson:
      'process.exit() calls the exit listeners on the spot and ends the process. It skips beforeExit, and no queued nextTick or timer runs.',
  },
];

export const puzzleFile = ({ name }: Puzzle): string => inPackage('workshop/order/puzzles', `${name}.js`);
export const puzzleSource = (puzzle: Puzzle): string => readFileSync(puzzleFile(puzzle), 'utf8').trimEnd();
