// Real studies with default settings: how often identical code gets a verdict, and how often a 20% loss is found.
import { changePhrase } from '../lab/report/comparison.ts';
import type { Lab } from '../lab/run/lab.ts';
import type { Comparison } from '../lab/run/record.ts';
import { state } from './figures.ts';
import { recorded, service } from './rig.ts';

const ITERATIONS = 10_000;
/** A quarter more work in each request leaves four fifths of the throughput. */
const HEAVIER = ITERATIONS * 1.25;

const hashing = (iterations: number): string =>
  service('hashing.cjs', `${iterations}`)
    .map((word) => `"${word}"`)
    .join(' ');

/** Prints each study as it ends, and gives the number that had a comparison that `counts`. */
async function batch(lab: Lab, size: number, after: number, counts: (each: Comparison) => boolean): Promise<number> {
  const sides = ['--before', hashing(ITERATIONS), '--after', hashing(after)];
  let [hits, longestMs] = [0, 0];
  for (let i = 0; i < size; i++) {
    const { record, ms } = await recorded(lab, ['study', '--path', '/work', '--bystander', '/health', ...sides]);
    const verdicts = record.comparisons.map((each) => `${changePhrase(each)} ${each.verdict ?? each.caveat}`);
    console.log(`    ${record.study?.rounds} rounds in ${(ms / 1000).toFixed(1)} s; ${verdicts.join('; ')}`);
    hits += Number(record.comparisons.some(counts));
    longestMs = Math.max(longestMs, ms);
  }
  state('the longest study, s', longestMs / 1000, { atMost: 90 });
  return hits;
}

export async function run(lab: Lab): Promise<void> {
  const found = await batch(lab, 10, HEAVIER, (each) => each.metric === 'load.okPerSecond' && each.verdict === 'worse');
  state('of 10 studies, those that found a 20% loss', found, { atLeast: 9 });
  const judged = await batch(lab, 20, ITERATIONS, ({ verdict }) => verdict === 'better' || verdict === 'worse');
  state('of 20 studies of identical code, those with a verdict of better or worse', judged, { atMost: 3 });
}
