import type { RunRecord, Trial } from '../run/record.ts';
import type { Attributes, Point } from './instruments.ts';

/** The probe bounds each process's routes, but a cluster that replaces its workers for a day could add ever more. */
export const MAX_VALUES = 40;
const MAX_LENGTH = 200;
const OTHER = '(other)';

export type TrialName = Pick<Trial, 'variant' | 'startedAt' | 'instrumentedBy'>;

/** On each point rather than on the resource, whose attributes Prometheus does not make labels. */
export function runAttributes({ id, settings }: RunRecord, variant: string): Attributes {
  return { run: id, scenario: settings.scenario, variant };
}

/** Passes the first values that it meets, and gives one name to all later ones. */
export function bounded(): (value: string) => string {
  const seen = new Set<string>();
  return (value) => {
    const short = value.slice(0, MAX_LENGTH);
    if (seen.size < MAX_VALUES) seen.add(short);
    return seen.has(short) ? short : OTHER;
  };
}

/** Splits "GET /books/:id". `_OTHER` is the conventions' word for a method that is not known. */
export function routeAttributes(label: string): Attributes {
  const [, method = '_OTHER', route = label] = /^(\S+) (.*)$/s.exec(label) ?? [];
  return { 'http.request.method': method, 'http.route': route };
}

/** A trial in wall-clock ms. */
export function spanOf({ startedAt, durationMs }: Trial): Pick<Point, 'since' | 'at'> {
  const since = Date.parse(startedAt);
  return { since, at: since + Math.round(durationMs) };
}
