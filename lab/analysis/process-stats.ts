import { type Batch, EVENT, EVENT_SIZE, type Message } from '../probe/protocol.ts';
import type { Slice } from '../run/record.ts';
import type { Court } from './culprits/blame.ts';
import { Casebook, type Verdict } from './culprits/casebook.ts';
import { PoolJobs } from './culprits/pool-jobs.ts';
import { LoopDelay } from './delay.ts';
import { MemoryStats } from './memory.ts';
import { PoolWait } from './pool.ts';
import type { ServerStats } from './server.ts';
import { contains, type Span } from './span.ts';

export type ProcessSlice = Pick<Slice, 'loopDelay' | 'utilization' | 'poolWait' | 'gcMs' | 'rssMb' | 'heapMb'>;

/** Everything that one process's probe reports, sorted to the parts that make figures of it. */
export class ProcessStats {
  readonly loop: LoopDelay;
  readonly pool: PoolWait;
  readonly memory: MemoryStats;
  readonly casebook: Casebook;
  /** The time of the last batch. */
  knownUntil = 0;
  lostEvents = 0;
  ended = false;
  readonly #window: Span;
  readonly #server: ServerStats;
  readonly #court: Court | null;
  readonly #jobs = new PoolJobs();
  readonly #routes = new Map<number, string>();

  constructor(window: Span, server: ServerStats, court: Court | null, onVerdict: (verdict: Verdict) => void) {
    this.#window = window;
    this.#server = server;
    this.#court = court;
    this.casebook = new Casebook(window, court, onVerdict);
    this.loop = new LoopDelay(window, (stall) => this.casebook.addStall(stall));
    this.pool = new PoolWait(window);
    this.memory = new MemoryStats(window);
  }

  /** Whether nothing that began in the window is still going on. */
  get measured(): boolean {
    return this.ended || ((this.loop.lastBeat ?? 0) >= this.#window.end && this.pool.settled);
  }

  add(message: Message): void {
    if (this.ended) return;
    if (message.type === 'batch') this.#addBatch(message);
    else if (message.type === 'stack') this.casebook.addStack(message);
    else if (message.type === 'profile') this.casebook.addProfile(message);
    else if (message.type === 'route') this.#routes.set(message.id, message.label);
    else if (message.type === 'site') this.#jobs.addSite(message);
    else if (message.type === 'matched')
      for (const holder of [this.casebook, this.#jobs]) holder.renameRoute(message.path, message.route);
  }

  slice(bucket: Span): ProcessSlice {
    return {
      ...this.loop.slice(bucket, this.knownUntil),
      poolWait: this.pool.slice(bucket),
      ...this.memory.slice(bucket),
    };
  }

  finish(): void {
    if (this.ended) return;
    this.ended = true;
    this.loop.finish(this.knownUntil);
    this.pool.finish(this.knownUntil);
    this.casebook.finish();
    if (this.#court) this.blamePool(this.#court);
  }

  blamePool(court: Court): void {
    this.#jobs.blame(court, this.pool.fullMs);
  }

  #addBatch(batch: Batch): void {
    const { events } = batch;
    for (let i = 0; i < events.length; i += EVENT_SIZE)
      this.#addEvent(events[i], events[i + 1], events[i + 2], events[i + 3]);
    this.knownUntil = batch.at;
    this.lostEvents += batch.lostEvents;
    this.pool.add(batch);
    this.memory.size('rssMb', batch.at, batch.rssBytes);
    this.casebook.addHoldups(batch.holdups);
    this.casebook.settle(this.loop.lastBeat ?? 0);
  }

  #addEvent(kind: number, at: number, first: number, second: number): void {
    if (kind === EVENT.request) {
      this.#server.add(at, first, this.#routes.get(Math.floor(second / 1000)) ?? '(other)', second % 1000);
    } else if (kind === EVENT.beat) {
      this.loop.beat(at, first, second);
    } else if (kind === EVENT.heap) {
      this.memory.size('heapMb', at, first);
    } else if (kind === EVENT.gc) {
      this.memory.pause(at, first);
      this.casebook.addPause(at, first);
    } else if (contains(this.#window, at)) {
      this.#jobs.addJob(first, at, second);
    }
  }
}
