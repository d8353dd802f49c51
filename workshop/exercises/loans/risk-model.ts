// The regulator has certified this file as it stands. Treat it as a library that you cannot change.
export interface Loan {
  amount: number;
  months: number;
}

const FUTURES = 1_000_000;

/** The mean loss, in cents, over a million simulated futures. */
export function expectedLoss({ amount, months }: Loan): number {
  if (!(amount >= 1 && months >= 1 && months <= 120)) throw new RangeError('the model does not cover this loan');
  let state = amount | 1;
  let lost = 0;
  for (let future = 0; future < FUTURES; future++) {
    for (let month = 0; month < months; month++) {
      state ^= state << 13;
      state ^= state >>> 17;
      state ^= state << 5;
      if ((state & 1023) === 0) {
        lost += months - month;
        break;
      }
    }
  }
  return Math.round((lost / months / FUTURES) * amount * 100);
}
