// What studies, sweeps and capacity searches add to the run record.
import { z } from 'zod';

const number = z.number();
const figure = z.number().nullable();
const text = z.string();
const interval = z.tuple([number, number]).nullable();

export const comparison = z.object({
  baseline: text,
  candidate: text,
  metric: text,
  /** Each side's geometric mean over the rounds, in the metric's unit. */
  baselineValue: figure,
  candidateValue: figure,
  /** Candidate over baseline, with `offset` added to both. */
  ratio: figure,
  interval,
  offset: number,
  /** A ratio from 1 - margin to 1 + margin counts as no change. */
  margin: number,
  verdict: z.enum(['better', 'worse', 'equivalent', 'inconclusive']).nullable(),
  /** Why there is no verdict, or, for "fails-more", why it is not "better". */
  caveat: z.enum(['unmeasured', 'few-samples', 'few-rounds', 'fails-more']).nullable(),
  /** Where it is inconclusive: the rounds that would likely settle it. */
  roundsNeeded: figure,
  /** Rounds whose ratio lies far from the others. They are counted like the rest. */
  outlierRounds: z.array(z.int()),
});

export const study = z.object({
  /** As planned. */
  rounds: z.int(),
  /** Rounds in which every variant finished. Only these are compared. */
  finishedRounds: z.int(),
  seed: z.int(),
  /** The metrics that are judged. */
  metrics: z.array(text),
  /** Of each interval in `comparisons`, so that all of them hold together 95% of the time. */
  confidence: number,
  /** The verdicts that make the exit code 3. */
  failOn: z.array(text),
});

export const sweep = z.object({
  /** The environment variable. */
  name: text,
  /** The metric that decides. */
  metric: text,
  /** Smallest value first. By metric, the geometric mean over the rounds and its own 95% interval. */
  points: z.array(
    z.object({ value: text, variant: text, figures: z.record(text, z.object({ mean: figure, interval })) }),
  ),
  /** "flat": the knob does not matter. "unclear": the data cannot tell. */
  outcome: z.enum(['recommended', 'flat', 'unclear']),
  /** Variants' names. */
  best: text.nullable(),
  recommended: text.nullable(),
  /** Variants left out of the choice because more of their requests fail. */
  failing: z.array(text),
  /** Each other variant against the best, on `metric`. */
  againstBest: z.array(comparison),
  /** On each other metric, the recommended variant against the one that leads there. */
  costs: z.array(comparison),
});

/** One rate that was tried. Figures are medians over its trials. */
const step = z.object({
  rate: number,
  trials: z.int(),
  held: z.boolean(),
  /** The objectives that were missed; also "failures" and "backlog". */
  missed: z.array(text),
  /** The figure of each objective, in their order. */
  values: z.array(figure),
  okPerSecond: figure,
  latencyMs: z.object({ p50: figure, p99: figure }),
  /** The generator was late, and the server does not account for the latency. */
  generatorBehind: z.boolean(),
});

export const capacity = z.object({
  objectives: z.array(text),
  results: z.array(
    z.object({
      variant: text,
      /** The highest rate that held, and the lowest that did not. */
      rate: figure,
      missedRate: figure,
      /** What ended the search. Null until it has ended. "ceiling" is the highest rate that the lab offers. */
      limit: z.enum(['server', 'generator', 'ceiling']).nullable(),
      /** By rising rate. */
      steps: z.array(step),
    }),
  ),
});

export type Comparison = z.infer<typeof comparison>;
export type Verdict = NonNullable<Comparison['verdict']>;
export type Study = z.infer<typeof study>;
export type Sweep = z.infer<typeof sweep>;
export type Capacity = z.infer<typeof capacity>;
export type CapacityResult = Capacity['results'][number];
export type Step = z.infer<typeof step>;
