import { expect, test } from 'vitest';
import { grader } from '../workshop/attempts.ts';
import { NON_FIXES } from '../workshop/non-fixes.ts';
import { OTHER_FIXES } from '../workshop/other-fixes.ts';

const graded = grader();

test.for(OTHER_FIXES)('%s passes with %s', async ([name, , edits, fromSolution]) => {
  const verdict = await graded(name, edits, fromSolution);
  expect(verdict.outcome, JSON.stringify(verdict)).toBe('passed');
});

test.for(NON_FIXES)('%s with %s is %s', async ([name, , outcome, edits, fromSolution]) => {
  const verdict = await graded(name, edits, fromSolution);
  expect(verdict.outcome, JSON.stringify(verdict)).toBe(outcome);
});
