import { setTimeout as sleep } from 'node:timers/promises';
import { buildConnector, Client, type Dispatcher } from 'undici';
import { now } from '../clock.ts';
import { mixer } from './mix.ts';
import { dueCount, dueMs } from './pace.ts';
import { type Driver, type DriverSetup, RESET, type Report, UNFINISHED } from './protocol.ts';

/** Enough connections for this much latency, yet each is used again before a server's 5 s keep-alive runs out. */
const COVERED_SECONDS = 2.5;
const MAX_CONNECTIONS = 500;
/** Once every connection is busy, GET requests are pipelined, so that they wait at the server and not here. */
const PIPELINING = 64;
/** A generator that has fallen behind must still read its replies. */
const MAX_BURST = 256;
/** Past this many unanswered requests, more are counted as unfinished without being sent. */
const MAX_PENDING = 200_000;
const ignore = (): void => {};

/** A client whose socket is already open: a busy loop accepts one connection per turn, which would add to latency. */
async function connectedClient(origin: string): Promise<Client> {
  const { hostname, protocol, port } = new URL(origin);
  const connector = buildConnector({ rejectUnauthorized: false });
  const address = { hostname: hostname.replace(/^\[|\]$/g, ''), protocol, port };
  let spare: Parameters<buildConnector.Callback>[1] = await new Promise((resolve, reject) =>
    connector(address, (error, socket) => (error ? reject(error) : resolve(socket))),
  );
  spare?.on('error', ignore).unref();
  return new Client(origin, {
    pipelining: PIPELINING,
    headersTimeout: 0,
    bodyTimeout: 0,
    keepAliveTimeout: 60_000,
    connect(options, callback) {
      const socket = spare;
      spare = null;
      if (socket?.writable) queueMicrotask(() => callback(null, socket));
      else connector(options, callback);
    },
  });
}

/** Sends at an even rate, whether or not replies come, and times each request from when it was due. */
export async function openPaced({ origin, spec, timeoutMs }: DriverSetup, report: Report): Promise<Driver> {
  const rate = spec.rate as number;
  const count = Math.min(Math.ceil(rate * COVERED_SECONDS), MAX_CONNECTIONS);
  const clients = await Promise.all(Array.from({ length: count }, () => connectedClient(origin)));
  const busy = new Int32Array(count);
  const requests = spec.requests.map(({ weight, ...request }) => ({ ...request, blocking: false }));
  const pick = mixer(spec.requests.map(({ weight }) => weight));
  /** In the order in which they were due. */
  const pending = new Set<Exchange>();
  const nap = new Int32Array(new SharedArrayBuffer(4));
  let [startAt, sent, turn, stopped] = [0, 0, 0, false];

  class Exchange implements Dispatcher.DispatchHandler {
    status = RESET;
    readonly dueAt: number;
    readonly lateMs: number;
    readonly connection: number;

    constructor(dueAt: number, lateMs: number, connection: number) {
      this.dueAt = dueAt;
      this.lateMs = lateMs;
      this.connection = connection;
    }

    onConnect(): void {}

    onHeaders(status: number): boolean {
      this.status = status;
      return true;
    }

    onData(): boolean {
      return true;
    }

    onComplete(): void {
      busy[this.connection]--;
      this.end(this.status);
    }

    onError(): void {
      busy[this.connection]--;
      this.end(RESET);
    }

    end(status: number): void {
      if (pending.delete(this)) report(this.dueAt, now(), status, this.lateMs);
    }
  }

  /** The next idle connection in turn, or failing that the least busy of the next few. */
  function nextConnection(): number {
    let best = (turn + 1) % count;
    for (let tried = 0; tried < Math.min(count, 32) && busy[best] > 0; tried++) {
      turn = (turn + 1) % count;
      if (busy[turn] < busy[best]) best = turn;
    }
    if (busy[best] === 0) turn = best;
    return best;
  }

  function send(dueAt: number, at: number): void {
    const exchange = new Exchange(dueAt, at - dueAt, nextConnection());
    pending.add(exchange);
    if (busy[exchange.connection] >= MAX_PENDING / count || exchange.lateMs >= timeoutMs) return;
    busy[exchange.connection]++;
    clients[exchange.connection].dispatch(requests[pick()], exchange);
  }

  function step(): void {
    if (stopped) return;
    const earlyMs = startAt + dueMs(sent, rate) - now();
    // Timers have 1 ms steps, which would count as latency. With no reply to miss, sleep the remainder exactly.
    if (earlyMs > 0 && earlyMs < 2 && rate <= 500 && pending.size === 0) Atomics.wait(nap, 0, 0, earlyMs);
    const at = now();
    const due = Math.min(dueCount(at - startAt, rate), sent + MAX_BURST);
    while (sent < due) send(startAt + dueMs(sent++, rate), now());
    for (const exchange of pending) {
      if (at - exchange.dueAt < timeoutMs) break;
      exchange.end(UNFINISHED);
    }
    const waitMs = startAt + dueMs(sent, rate) - now();
    if (waitMs <= 0) setImmediate(step);
    else setTimeout(step, Math.min(Math.max(waitMs - 1, 1), 50));
  }

  // The kernel completes a connection before the server has accepted it.
  await sleep(10 + count / 10);
  return {
    start(at) {
      startAt = at;
      step();
    },
    settledBefore: (at) => (pending.values().next().value?.dueAt ?? startAt + dueMs(sent, rate)) >= at,
    async stop() {
      for (const exchange of pending) exchange.end(UNFINISHED);
      stopped = true;
      await Promise.all(clients.map((client) => client.destroy()));
    },
  };
}
