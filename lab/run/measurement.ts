import { setTimeout as sleep } from 'node:timers/promises';
import type { ProcessStats } from '../analysis/process-stats.ts';
import type { Span } from '../analysis/span.ts';
import { type Figures, type Streams, TrialStats } from '../analysis/trial-stats.ts';
import { now } from '../clock.ts';
import type { ProbedProcess, ProbeLink } from '../target/probe-link.ts';
import type { RunObserver, TrialInfo } from './observer.ts';
import type { Trial } from './record.ts';
import type { Sources } from './sources.ts';

/** Each wake-up takes a core from the target or the load, so the lab is quick only once the window has closed. */
const POLL_MS = { during: 100, after: 10 };

export interface MeasurementSetup {
  link: ProbeLink;
  /** Only the processes that serve this port are measured. With none, every process that serves HTTP is. */
  port: number | null;
  window: Span;
  streams: Streams;
  sources: Sources | null;
  info: Omit<TrialInfo, 'startedAt'>;
  offered: Trial['offered'];
  observers: RunObserver[];
}

/** Feeds a target's probes into the figures of one trial, and tells the observers as it goes. */
export class Measurement {
  readonly #info: TrialInfo;
  readonly #offered: Trial['offered'];
  readonly #window: Span;
  readonly #stats: TrialStats;
  readonly #subjects = new Map<ProbedProcess, ProcessStats>();
  #ended = 0;

  constructor({ link, port, window, streams, sources, info, offered, observers }: MeasurementSetup) {
    this.#offered = offered;
    this.#window = window;
    // The trial's one wall-clock anchor.
    this.#info = { ...info, startedAt: new Date(Date.now() + window.start - now()).toISOString() };
    this.#stats = new TrialStats(window, streams, sources, {
      slice: (slice) => {
        for (const observer of observers) observer.slice?.(this.#info, slice);
      },
      stall: (stall) => {
        for (const observer of observers) observer.stall?.(this.#info, stall, stall.at - window.start);
      },
    });
    const adopt = (probed: ProbedProcess): void => {
      const server = probed.servers.find((each) => port === null || each.port === port);
      if (!server || this.#subjects.has(probed)) return;
      const stats = this.#stats.addProcess(server);
      this.#subjects.set(probed, stats);
      probed.subscribe((message) =>
        message.type === 'source-map' ? sources?.addMap(message.file, message.map) : stats.add(message),
      );
    };
    link.processes.forEach(adopt);
    link.on('listening', adopt).on('gone', (probed) => {
      this.#subjects.get(probed)?.finish();
      if (this.#subjects.delete(probed)) this.#ended++;
    });
    for (const observer of observers) observer.trialStarted?.(this.#info);
  }

  /** How many of the measured processes have ended, and how many still run. */
  get census(): { ended: number; running: number } {
    return { ended: this.#ended, running: this.#subjects.size };
  }

  /** No stall or pool wait that began in the window is still going on. */
  get measured(): boolean {
    return this.#stats.processes.every(({ measured }) => measured);
  }

  /** Every stall has had its evidence. */
  get explained(): boolean {
    return this.#stats.processes.every(({ casebook }) => casebook.settled);
  }

  /** Keeps the timeline moving until `done` is true. */
  async until(done: () => boolean): Promise<void> {
    while (!done()) {
      await sleep(Math.max(Math.min(POLL_MS.during, this.#window.end - now()), POLL_MS.after));
      this.#stats.advance(now());
    }
  }

  /** The trial as it would stand if it were cut off now, where that can be said. */
  soFar(): Trial | null {
    const figures = this.#stats.soFar();
    return figures && this.#trial('interrupted', null, figures);
  }

  finish(status: Trial['status'], error: string | null): Trial {
    return this.#trial(status, error, this.#stats.finish());
  }

  #trial(status: Trial['status'], error: string | null, figures: Figures): Trial {
    const { variant, round, startedAt, instrumentedBy } = this.#info;
    return {
      variant,
      round,
      startedAt,
      status,
      error,
      instrumentedBy,
      attachment: null,
      offered: this.#offered,
      ...figures,
    };
  }
}
