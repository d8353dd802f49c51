import { UsageError } from '../lab/errors.ts';
import { unknownName } from '../lab/suggest.ts';
import { archive } from './exams/archive.ts';
import { ledger } from './exams/ledger.ts';
import { loans } from './exams/loans.ts';
import { meters } from './exams/meters.ts';
import { newsletter } from './exams/newsletter.ts';
import { onCall } from './exams/on-call.ts';
import { search } from './exams/search.ts';
import { signUp } from './exams/sign-up.ts';
import { stock } from './exams/stock.ts';
import { storefront } from './exams/storefront.ts';
import { tickets } from './exams/tickets.ts';
import type { Exercise } from './exercise.ts';
import { typed } from './learner/typed.ts';

/** In the order in which they are taken. */
export const EXERCISES: Exercise[] = [
  stock,
  signUp,
  ledger,
  meters,
  search,
  loans,
  newsletter,
  tickets,
  archive,
  onCall,
  storefront,
];

/** An exercise by its name, or by its number in the list. */
export function exerciseNamed(word: string): Exercise {
  const found = EXERCISES.find(({ name }, index) => name === word || index + 1 === Number(word));
  if (found) return found;
  const names = EXERCISES.map(({ name }) => name);
  const fault = /^\d+$/.test(word)
    ? `The exercises are numbered 1 to ${names.length}.`
    : unknownName('exercise', word, names);
  throw new UsageError(`${fault}\nTo list them all: ${typed('workshop list')}`);
}
