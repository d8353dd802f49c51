import { UsageError } from '../../lab/errors.ts';
import type { Order, Prediction, SystemResult } from './result.ts';

export const lettersOf = ({ lines }: Order): string => lines.map(({ text }) => text[0]).join('');

/** Reads an answer such as "a, c b" against the letters that the puzzle can print. */
export function parsePrediction(answer: string, source: string): string {
  const known = [...source.matchAll(/console\.log\('([A-Z]) /g)].map(([, letter]) => letter);
  const letters = [...answer.toUpperCase().replace(/[\s,>-]/g, '')];
  if (letters.length === 0 || letters.some((letter) => !known.includes(letter)))
    throw new UsageError(`Use only the letters ${known.join(' ')}, in the order in which their lines print.`);
  const twice = letters.find((letter, i) => letters.indexOf(letter) !== i);
  if (twice) throw new UsageError(`${twice} is there twice, but no line prints more than once.`);
  return letters.join('');
}

export function judgePrediction(letters: string, systems: SystemResult[]): Prediction {
  const matches = systems.map(({ system, orders }) => [
    system,
    orders.find((order) => lettersOf(order) === letters)?.count ?? 0,
  ]);
  return { letters, matches: Object.fromEntries(matches) };
}
