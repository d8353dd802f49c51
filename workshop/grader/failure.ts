import { LabError } from '../../lab/errors.ts';

export type Outcome = 'passed' | 'syntax' | 'crashed' | 'stuck' | 'wrong' | 'shed' | 'slow' | 'blind';

/** Ends the grading of an attempt before any comparison. */
export class Failure extends LabError {
  readonly outcome: Outcome;

  constructor(outcome: Outcome, message: string, detail = '') {
    super(message, detail);
    this.outcome = outcome;
  }
}
