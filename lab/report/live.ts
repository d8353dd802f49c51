import type { StallNotice } from '../analysis/inquiry.ts';
import { TimelineBuilder } from '../analysis/timeline.ts';
import { formatMs } from '../format.ts';
import type { RunObserver, TrialInfo } from '../run/observer.ts';
import type { Loop, RunRecord, Slice } from '../run/record.ts';
import { renderHtml } from './html.ts';
import { LiveServer, type ServerEvent } from './live-server.ts';
import type { Tick } from './page/data.ts';
import { MAX_STALLS } from './page/groups.ts';
import { laneOf, longest } from './page/lane.ts';
import { type Content, html, table } from './page/markup.ts';
import { type Live, pageOf } from './page/page.ts';
import { culpritLine } from './page/sections/diagnosis.ts';

/** A browser on the same machine shares the target's cores, so it redraws only twice a second. */
const TICK_MS = 500;
const LATEST_STALLS = 8;
/** A trial up to this long fills a fixed axis. After that, the axis grows. */
const LEAST_AXIS_MS = 30_000;

/** The trial that is running, in bounded memory. */
class RunningTrial {
  readonly #info: TrialInfo;
  readonly #timeline = new TimelineBuilder();
  #stalls: Loop['stalls'] = [];
  #latest: Content[][] = [];

  constructor(info: TrialInfo) {
    this.#info = info;
  }

  addSlice(slice: Slice): void {
    this.#timeline.add(slice);
  }

  addStall({ durationMs, excused, culprit }: StallNotice, atMs: number): void {
    if (this.#stalls.push({ atMs, durationMs }) > MAX_STALLS) this.#stalls = longest(this.#stalls, MAX_STALLS / 2);
    const who = excused ? 'the machine held the process up' : culprit ? culpritLine(culprit) : 'no stack was caught';
    const row = [`${(atMs / 1000).toFixed(1)} s`, formatMs(durationMs), html`<span class="who">${who}</span>`];
    this.#latest = [row, ...this.#latest].slice(0, LATEST_STALLS);
  }

  tick(): Tick {
    const { variant: name, durationMs: plannedMs } = this.#info;
    const { slices, bucketMs } = this.#timeline;
    const durationMs = Math.max(Math.min(plannedMs ?? LEAST_AXIS_MS, LEAST_AXIS_MS), slices.length * bucketMs);
    const stalls = this.#latest.length > 0 && table('Latest stalls', ['at', 'stall', 'culprit'], this.#latest, 'words');
    return { lane: laneOf({ name, durationMs, bucketMs, slices, stalls: this.#stalls }), stalls: html`${stalls}`.text };
  }
}

/** The report as a run goes. Whole pages are sent between trials; during one, only its own timeline. */
export class LivePage implements RunObserver {
  readonly server: LiveServer = new LiveServer({
    document: () => renderHtml(this.#record, this.#live),
    greeting: () => [this.#page(), ...(this.#running ? [this.#tick()] : [])],
  });
  /** The server listens only once the run has started. */
  #record!: RunRecord;
  #live: Live = { activity: 'Waiting for the first trial…' };
  #running: RunningTrial | null = null;

  runStarted(record: RunRecord): void {
    this.#record = record;
  }

  targetStarting(current: { variant: string; round: number }): void {
    const { study } = this.#record;
    const round = study ? `, round ${current.round} of ${study.rounds}` : '';
    this.#live = { activity: `Measuring ${current.variant}${round}…`, current };
    this.server.send(() => this.#page());
  }

  trialStarted(info: TrialInfo): void {
    this.#running = new RunningTrial(info);
    // A watch announces no start of its target.
    if (!this.#live.current) this.targetStarting(info);
  }

  slice(_: TrialInfo, slice: Slice): void {
    this.#running?.addSlice(slice);
    if (this.#running && slice.atMs % TICK_MS === 0) this.server.send(() => this.#tick());
  }

  stall(_: TrialInfo, stall: StallNotice, atMs: number): void {
    this.#running?.addStall(stall, atMs);
  }

  trialEnded(): void {
    this.#running = null;
  }

  async runEnded(): Promise<void> {
    this.#live = {};
    this.server.send(() => this.#page());
    await this.server.close();
  }

  #page(): ServerEvent {
    return ['page', pageOf(this.#record, this.#live)];
  }

  #tick(): ServerEvent {
    return ['tick', this.#running?.tick()];
  }
}
