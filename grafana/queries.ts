// Plain PromQL. A trial lasts seconds, so nothing here uses rate() or increase(), which extrapolate, or a bare
// selector, which Prometheus would carry on for five minutes after the trial has ended.

type Window = '$__interval' | '$__range';

export function chosen(metric: string, ...matchers: string[]): string {
  return `${metric}{${['scenario=~"$scenario"', 'run=~"$run"', 'variant=~"$variant"', ...matchers].join(', ')}}`;
}

const by = (labels: string[]): string => `by (${['run', 'variant', ...labels].join(', ')})`;

/** Where a step covers several points, the worst stands for them. Percentiles are never averaged. */
export function worst(selector: string): string {
  return `max ${by([])} (max_over_time(${selector}[$__interval]))`;
}

export function mean(selector: string): string {
  return `avg ${by([])} (avg_over_time(${selector}[$__interval]))`;
}

/** Exactly what a counter gained: over its last value before the window, or else over its first inside it. */
export function gain(selector: string, window: Window, ...labels: string[]): string {
  const before = `last_over_time(${selector}[1h] offset ${window}) or min_over_time(${selector}[${window}])`;
  return `sum ${by(labels)} (max_over_time(${selector}[${window}]) - (${before}))`;
}

/** As the record's budgets and tables take it. */
export function medianOverRounds(metric: string): string {
  return `max ${by([])} (quantile_over_time(0.5, ${chosen('looplab_trial_figure', `metric="${metric}"`)}[$__range]))`;
}
