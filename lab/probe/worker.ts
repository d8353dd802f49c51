// The probe's own thread. It reports over a socket because stdout and process.send need the main thread, which may be
// blocked, and async file writes need the pool, which may be full.
import { connect } from 'node:net';
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { now } from '../clock.ts';
import { Canary } from './canary.ts';
import { Holdups } from './holdups.ts';
import { Interrupter } from './interrupter.ts';
import { type Send, STALL_MS } from './protocol.ts';
import { Ring } from './ring.ts';
import { encode } from './wire.ts';

export interface WorkerSetup {
  socketPath: string;
  findCulprits: boolean;
  memory: SharedArrayBuffer;
  inspecting: Int32Array;
}

const TICK_MS = 10;
const TICKS_PER_CANARY = 2;
const TICKS_PER_BATCH = 5;
/** Every wake-up takes a core from the service or its clients. This is just enough for one in each bucket. */
const RUSH_TICK_MS = 90;
const FULL_POOL_MS = 15;
/** Past this the lab has stopped reading, and the probe must not grow for it. */
const MAX_UNSENT_BYTES = 8 * 2 ** 20;

const { socketPath, findCulprits, memory, inspecting } = workerData as WorkerSetup;
const mainThread = parentPort as MessagePort;
const socket = connect(socketPath).resume();
const send: Send = (message) => socket.write(encode(message));

const ring = new Ring(memory);
const canary = new Canary();
const holdups = new Holdups();
const interrupter = findCulprits ? new Interrupter(inspecting, send) : null;

function sendBatch(): void {
  if (socket.writableLength > MAX_UNSENT_BYTES) return;
  const at = now();
  const { events, lost } = ring.read();
  // Events refer to routes and sites by number, so their names go first.
  for (let next = receiveMessageOnPort(mainThread); next; next = receiveMessageOnPort(mainThread)) send(next.message);
  send({
    type: 'batch',
    at,
    events,
    lostEvents: lost,
    ...canary.take(),
    holdups: holdups.take(),
    rssBytes: process.memoryUsage.rss(),
  });
}

let periodMs = TICK_MS;
let ticks = 0;
let timer = setInterval(tick, periodMs);
let lastTickAt = now();
let tracingAskedAt = 0;

function tick(): void {
  const at = now();
  const lateMs = at - lastTickAt - periodMs;
  const gapMs = at - ring.lastBeat;
  const poolIsFull = lateMs < TICK_MS && canary.longestWaitMs(at) >= FULL_POOL_MS;
  holdups.check(lastTickAt, at, lateMs);
  lastTickAt = at;
  // A probe that was itself held up sees a gap that is no stall of the service's.
  if (lateMs < gapMs / 2 || gapMs < STALL_MS / 2) interrupter?.check(at, gapMs);
  if (poolIsFull && ring.rush) ring.lastTrouble = at;
  if (poolIsFull && findCulprits && at - tracingAskedAt > 1000) {
    tracingAskedAt = at;
    mainThread.postMessage('trace');
  }
  const rush = ring.rush && gapMs < STALL_MS / 2 && !poolIsFull;
  if (periodMs === RUSH_TICK_MS || ticks % TICKS_PER_BATCH === 0) sendBatch();
  if (rush) canary.submit(RUSH_TICK_MS);
  else if (ticks++ % TICKS_PER_CANARY === 0) canary.submit(TICKS_PER_CANARY * TICK_MS);
  if (rush === (periodMs === RUSH_TICK_MS)) return;
  periodMs = rush ? RUSH_TICK_MS : TICK_MS;
  clearInterval(timer);
  timer = setInterval(tick, periodMs);
}

mainThread.on('message', send);
// With the lab gone there is no one to tell. In a worker, exit ends only this thread.
socket.on('error', () => {}).on('close', () => process.exit());
