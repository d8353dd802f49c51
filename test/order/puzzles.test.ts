import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lettersOf } from '../../workshop/order/prediction.ts';
import { PUZZLES, puzzleFile } from '../../workshop/order/puzzles.ts';
import { root } from '../support.ts';
import { useLab } from './support.ts';

const { run } = useLab();

// The orders that each lesson explains: as CommonJS, and as an ES module where that differs. Then the place of A, B, ….
const EXPECTED = {
  basics: ['AFED(BC|CB)', 'AFDE(BC|CB)', 'main timers check promise nextTick main'],
  'looks-async': ['BADC', null, 'main main promise main'],
  'es-module': ['DBAC', 'DACB', 'promise nextTick promise main'],
  'timer-or-immediate': ['AB|BA', null, 'timers check'],
  'inside-io': ['EDCBA', null, 'timers check promise nextTick poll'],
  drain: ['CBAFED', null, 'promise nextTick check promise nextTick check'],
  'nested-queues': ['DCBA', null, 'nextTick promise promise nextTick'],
  'timer-or-io': ['AB|BA', null, 'timers poll'],
  'late-timer': ['CBA', null, 'timers timers main'],
  close: ['DCBA', null, 'timers close check poll'],
  'tick-loop': ['BA', null, 'timers nextTick'],
  'immediate-loop': ['AB', null, 'timers check'],
  'async-await': ['AEBDC', null, 'main promise promise promise main'],
  'await-loop': ['BA', null, 'timers promise'],
  'full-pool': ['CAB', null, 'poll poll main'],
  'keep-alive': ['EFBA', null, 'process process timers timers'],
  exit: ['EC', null, 'check check'],
};

test.concurrent.for(PUZZLES)('$name prints what its lesson says, traced or not', async (puzzle, { expect }) => {
  const [asScript, asModule, places] = EXPECTED[puzzle.name];
  for (const { system, orders } of await run(puzzleFile(puzzle))) {
    const allowed = new RegExp(`^(${(system === 'module' && asModule) || asScript})$`);
    for (const order of orders) expect([lettersOf(order), order.exitCode]).toEqual([expect.stringMatching(allowed), 0]);
    const lines = orders.find(({ traced }) => traced).lines.toSorted((a, b) => a.text.localeCompare(b.text));
    expect(lines.map(({ place }) => place.split(' ')[0]).join(' ')).toBe(places);
  }
});

test('every puzzle file is listed, and linked from the page on the loop', () => {
  const files = readdirSync(join(root, 'workshop/order/puzzles'));
  expect(files.toSorted()).toEqual(PUZZLES.map(({ name }) => `${name}.js`).toSorted());
  const page = readFileSync(join(root, 'docs/event-loop.md'), 'utf8');
  for (const file of files) expect(page).toContain(`../workshop/order/puzzles/${file}`);
});
