import { sum } from './span.ts';

/** Weighted votes. */
export class Tally<Choice> extends Map<Choice, number> {
  add(choice: Choice, weight = 1): void {
    this.set(choice, this.of(choice) + weight);
  }

  of(choice: Choice): number {
    return this.get(choice) ?? 0;
  }

  get total(): number {
    return sum(this.values());
  }

  /** Undefined with no votes. */
  get winner(): Choice | undefined {
    return [...this].sort((a, b) => b[1] - a[1])[0]?.[0];
  }
}
