import type { Listening } from '../probe/protocol.ts';
import type { Slice, Trial, Warning } from '../run/record.ts';
import { diagnose } from './causes/diagnose.ts';
import type { Code } from './culprits/code.ts';
import { rounded } from './histogram.ts';
import { Inquiry, type StallNotice } from './inquiry.ts';
import { poolSize } from './pool.ts';
import { type ProcessSlice, ProcessStats } from './process-stats.ts';
import { ServerStats } from './server.ts';
import type { Span } from './span.ts';
import type { StreamStats } from './stream.ts';
import { BUCKET_MS, TimelineBuilder } from './timeline.ts';
import { warningsFor } from './warnings.ts';

/** Probes and generators report at least every 100 ms. */
const REPORT_LAG_MS = 180;
/** A probe silent for this long no longer holds the timeline back. */
const SILENT_MS = 2000;
const STUCK_MS = 500;
/** A cluster may replace its workers all day. Of those that have ended, the worst are kept. */
const MAX_ENDED = 32;

export type Figures = Omit<
  Trial,
  'variant' | 'round' | 'startedAt' | 'status' | 'error' | 'instrumentedBy' | 'attachment' | 'offered'
>;

export interface TrialListener {
  slice(slice: Slice): void;
  stall(stall: StallNotice): void;
}

export type Streams = Record<'load' | 'bystander', StreamStats | null>;

function worst<Item>(items: Item[], badness: (item: Item) => number): Item {
  return items.reduce((a, b) => (badness(b) > badness(a) ? b : a));
}

/** Joins the streams and the probes of one trial into its timeline and figures. */
export class TrialStats {
  readonly #window: Span;
  readonly #streams: Streams;
  readonly #listener: TrialListener;
  readonly #server: ServerStats;
  readonly #inquiry: Inquiry;
  readonly #processes = new Map<ProcessStats, Listening>();
  readonly #timeline = new TimelineBuilder();
  #sliced = 0;

  constructor(window: Span, streams: Streams, code: Code | null, listener: TrialListener) {
    this.#window = window;
    this.#streams = streams;
    this.#listener = listener;
    this.#server = new ServerStats(window);
    this.#inquiry = new Inquiry(code);
  }

  get processes(): ProcessStats[] {
    return [...this.#processes.keys()];
  }

  addProcess(info: Listening): ProcessStats {
    const stats = new ProcessStats(this.#window, this.#server, this.#inquiry.court, (verdict) =>
      this.#listener.stall(this.#inquiry.add(verdict)),
    );
    this.#processes.set(stats, info);
    const ended = this.processes.filter((each) => each.ended);
    if (ended.length > MAX_ENDED)
      this.#processes.delete(
        worst(ended, ({ loop, pool }) => -Math.max(loop.summary().delayMs.max ?? 0, pool.wait.max)),
      );
    return stats;
  }

  /** Closes the buckets that all have reported on. The last stays open for what ends after the window. */
  advance(time: number): void {
    const reported = this.processes.filter(({ ended }) => !ended).map(({ knownUntil }) => knownUntil);
    const until = Math.max(Math.min(time - REPORT_LAG_MS, ...reported), time - SILENT_MS);
    while (this.#nextBucket().end <= Math.min(until, this.#window.end - 1)) this.#slice();
  }

  finish(): Figures {
    for (const each of this.processes) each.finish();
    while (this.#nextBucket().start < this.#window.end - 0.001) this.#slice();
    return this.#figures(this.#window.end);
  }

  /** The figures of a trial that goes on. Null while a loop is stuck, since they would leave that stall out. */
  soFar(): Figures | null {
    const running = this.processes.filter(({ ended, loop }) => !ended && loop.lastBeat !== null);
    const stuck = running.some(({ knownUntil, loop }) => knownUntil - (loop.lastBeat as number) > STUCK_MS);
    return running.length === 0 || stuck ? null : this.#figures(Math.max(...running.map((each) => each.knownUntil)));
  }

  #figures(until: number): Figures {
    const all = [...this.#processes].map(([stats, info]) => ({ stats, info, loop: stats.loop.summary() }));
    const { stats, info, loop } = worst(
      all,
      (each) => (each.loop.delayMs.p99 ?? -1) + (each.loop.delayMs.max ?? 0) / 10,
    );
    const { wait } = worst(this.processes, (each) => each.pool.wait.percentile(0.99) ?? -1).pool;
    const figures = {
      durationMs: rounded(until - this.#window.start),
      load: this.#streams.load?.summary() ?? null,
      bystander: this.#streams.bystander?.summary() ?? null,
      loop,
      // A size set in code takes effect only if nothing had used the pool yet, and nothing shows which it was.
      pool: { size: info.poolSettingChanged ? null : poolSize(info.poolSetting), waitMs: wait.percentiles() },
      server: this.#server.summary(),
      ...stats.memory.summary(),
    };
    return {
      ...figures,
      warnings: [...warningsFor(figures), ...this.#probeWarnings(info)],
      runtime: { node: info.node, libuv: info.libuv },
      processes: all.map(({ info: { pid }, loop: { delayMs, utilization, stallCount } }) => ({
        pid,
        delayMs,
        utilization,
        stallCount,
      })),
      diagnosis: diagnose({
        ...figures,
        ...this.#inquiry.evidence(this.processes.filter(({ ended }) => !ended)),
        meanPoolWaitMs: wait.sum / (wait.count || 1),
      }),
      timeline: this.#timeline.build(),
      profile: this.#inquiry.profile(),
    };
  }

  #probeWarnings({ poolSettingChanged }: Listening): Warning[] {
    const warnings: Warning[] = [];
    if (this.processes.some(({ lostEvents }) => lostEvents > 0)) {
      warnings.push({
        kind: 'probe-behind',
        message: 'the probe fell behind and lost samples, so server-side counts are too low.',
      });
    }
    if (poolSettingChanged) {
      const message =
        'UV_THREADPOOL_SIZE was set in code, where it may come too late to count. Set it in the environment.';
      warnings.push({ kind: 'pool-size', message });
    }
    return warnings;
  }

  #nextBucket(): Span {
    const start = this.#window.start + this.#sliced * BUCKET_MS;
    return { start, end: Math.min(start + BUCKET_MS, this.#window.end) };
  }

  #slice(): void {
    const bucket = this.#nextBucket();
    const [load, bystander] = [this.#streams.load?.slice(bucket), this.#streams.bystander?.slice(bucket)];
    const processes: ProcessSlice[] = this.processes.map((each) => each.slice(bucket));
    const slice: Slice = {
      atMs: this.#sliced++ * BUCKET_MS,
      lengthMs: rounded(bucket.end - bucket.start),
      loadLatency: load?.latency ?? null,
      loadOk: load?.ok ?? null,
      loadFailed: load?.failed ?? null,
      loadUnfinished: load?.unfinished ?? null,
      bystanderLatency: bystander?.latency ?? null,
      bystanderOk: bystander?.ok ?? null,
      bystanderFailed: bystander?.failed ?? null,
      bystanderUnfinished: bystander?.unfinished ?? null,
      ...this.#server.slice(bucket),
      ...worst(processes, ({ loopDelay }) => loopDelay?.max ?? -1),
      poolWait: worst(processes, ({ poolWait }) => poolWait?.max ?? -1).poolWait,
      blockedMs: this.#inquiry.takeBlockedMs(),
    };
    this.#timeline.add(slice);
    this.#listener.slice(slice);
  }
}
