import { closest } from 'fastest-levenshtein';

/** The sentence for a name that is not among the choices. */
export function unknownName(kind: string, name: string, choices: readonly string[]): string {
  return `There is no ${kind} "${name}". Did you mean "${closest(name, choices)}"?`;
}
