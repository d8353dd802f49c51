import type { Culprit, Finding, Trial } from '../../run/record.ts';

/** A cause's part in the stalls that were the service's own doing. */
export interface StallShare {
  ms: number;
  count: number;
  longestMs: number;
  /** The sum, over its moments, of the wait at that moment. Over the window's length it is the mean wait. */
  waitSum: number;
}

/** What the detectors see. */
export interface Evidence
  extends Pick<Trial, 'durationMs' | 'load' | 'bystander' | 'loop' | 'pool' | 'server' | 'gc' | 'memory'> {
  /** "unknown" is stalled time with no stack at all. */
  stalls: Record<Exclude<Culprit['cause'], 'threadpool'> | 'unknown', StallShare>;
  /** Stalls for which the system held the process up. */
  excusedStalls: number;
  meanPoolWaitMs: number;
  culprits: Culprit[];
  /** Whether stacks were taken. */
  profiled: boolean;
}

export type Detector = (evidence: Evidence) => Finding | null;
