// One stream of requests on a thread of its own, so that neither the other stream nor the lab can delay it.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { now } from '../clock.ts';
import { messageOf } from '../errors.ts';
import type { Command, Driver, DriverSetup, Notice, Report } from './protocol.ts';

/** Seldom while the window is open, since each flush wakes the lab. After it, the report is waiting. */
const FLUSH_MS = { during: 100, after: 10 };

const lab = parentPort as MessagePort;
const tell = (notice: Notice): void => lab.postMessage(notice);
const openDriver: (setup: DriverSetup, report: Report) => Promise<Driver> =
  workerData === 'closed' ? (await import('./closed.ts')).openClosed : (await import('./paced.ts')).openPaced;

let driver: Driver | null = null;
let flusher: NodeJS.Timeout | undefined;
let replies: number[] = [];

function flush(drained: boolean): void {
  tell({ type: 'replies', replies: new Float64Array(replies), drained });
  replies = [];
}

function keepFlushing(windowEnd: number): void {
  const leftMs = windowEnd - now();
  flush(leftMs <= 0 && driver?.settledBefore(windowEnd) === true);
  flusher = setTimeout(keepFlushing, Math.max(Math.min(FLUSH_MS.during, leftMs), FLUSH_MS.after), windowEnd);
}

async function obey(command: Command): Promise<void> {
  if (command.type === 'open') {
    driver = await openDriver(command.setup, (dueAt, endedAt, status, lateMs) => {
      replies.push(dueAt, endedAt, status, lateMs);
    });
    tell({ type: 'opened' });
  } else if (command.type === 'start') {
    const { at, windowEnd } = command;
    driver?.start(at);
    keepFlushing(windowEnd);
  } else {
    clearTimeout(flusher);
    await driver?.stop();
    driver = null;
    flush(true);
    tell({ type: 'stopped' });
  }
}

let queue: Promise<void> = Promise.resolve();
lab.on('message', (command: Command) => {
  queue = queue.then(() => obey(command)).catch((error) => tell({ type: 'refused', message: messageOf(error) }));
});
