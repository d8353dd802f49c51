// The probe's own thread. It reports over a socket because stdout and process.send need the main thread, which may be
// blocked, and async file writes need the pool, which may be full.
import { connect } from 'node:net';
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { now } from '../clock.ts';
import { Canary } from './canary.ts';
import { Holdups } from './holdups.ts';
import { Interrupter } from './interrupter.ts';
import type { Send } from './protocol.ts';
import { Ring } from './ring.ts';

export interface WorkerSetup {
  socketPath: string;
  findCulprits: boolean;
  memory: SharedArrayBuffer;
  inspecting: Int32Array;
}

const TICK_MS = 10;
const TICKS_PER_CANARY = 2;
const TICKS_PER_BATCH = 5;
/** This many canaries in the queue at once mean a wait of 20 ms or more. */
const FULL_POOL = 2;
/** Past this the lab has stopped reading, and the probe must not grow for it. */
const MAX_UNSENT_BYTES = 8 * 2 ** 20;

const { socketPath, findCulprits, memory, inspecting } = workerData as WorkerSetup;
const mainThread = parentPort as MessagePort;
const socket = connect(socketPath).resume();
const send: Send = (message) => socket.write(`${JSON.stringify(message)}\n`);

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
    events: Buffer.from(events.buffer).toString('base64'),
    lostEvents: lost,
    ...canary.take(),
    holdups: holdups.take(),
    rssBytes: process.memoryUsage.rss(),
  });
}

let ticks = 0;
let lastTickAt = now();
let tracingAskedAt = 0;

function tick(): void {
  const at = now();
  const lateMs = at - lastTickAt - TICK_MS;
  lastTickAt = at;
  holdups.check(at, lateMs);
  interrupter?.check(at, at - ring.lastBeat);
  if (findCulprits && canary.queued >= FULL_POOL && lateMs < TICK_MS && at - tracingAskedAt > 1000) {
    tracingAskedAt = at;
    mainThread.postMessage('trace');
  }
  if (ticks % TICKS_PER_BATCH === 0) sendBatch();
  if (ticks++ % TICKS_PER_CANARY === 0) canary.submit();
}

mainThread.on('message', send);
setInterval(tick, TICK_MS);
// With the lab gone there is no one to tell. In a worker, exit ends only this thread.
socket.on('error', () => {}).on('close', () => process.exit());
