import type { StallNotice } from '../analysis/inquiry.ts';
import type { RunRecord, Slice, Trial } from './record.ts';

/** A trial whose target listens. Its measured window opens at `startedAt`, after the warm-up. */
export interface TrialInfo extends Pick<Trial, 'variant' | 'round' | 'startedAt' | 'instrumentedBy'> {
  /** Null for a watch with no set end. */
  durationMs: number | null;
  origin: string;
}

/** Follows a run as it happens: progress, the live page, telemetry. An observer must not slow or fail the run. */
export interface RunObserver {
  /** The record is the live object: it gains trials, and at the end its conclusions. */
  runStarted?(record: RunRecord): void | Promise<void>;
  targetStarting?(trial: Pick<Trial, 'variant' | 'round'>): void;
  trialStarted?(trial: TrialInfo): void;
  /** Each 100 ms of the measured window, in order and about 200 ms behind, also while the target is blocked. */
  slice?(trial: TrialInfo, slice: Slice): void;
  /** Each stall, once its culprit is known. `atMs` is from the start of the window. */
  stall?(trial: TrialInfo, stall: StallNotice, atMs: number): void;
  trialEnded?(trial: Trial): void;
  /** The trials are over, and the report is about to be printed. */
  runEnding?(): void;
  /** Called after the record is saved and the report printed, however the run ended. */
  runEnded?(record: RunRecord): void | Promise<void>;
}
