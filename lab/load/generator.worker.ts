// One stream of requests on a thread of its own, so that neither the other stream nor the lab can delay it.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { now } from '../clock.ts';
import { messageOf } from '../errors.ts';
import type { Command, Driver, DriverSetup, Notice, Report } from './protocol.ts';

const FLUSH_MS = 50;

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

async function obey(command: Command): Promise<void> {
  if (command.type === 'open') {
    driver = await openDriver(command.setup, (dueAt, endedAt, status, lateMs) => {
      replies.push(dueAt, endedAt, status, lateMs);
    });
    tell({ type: 'opened' });
  } else if (command.type === 'start') {
    const { at, windowEnd } = command;
    driver?.start(at);
    flusher = setInterval(() => flush(now() >= windowEnd && driver?.settledBefore(windowEnd) === true), FLUSH_MS);
  } else {
    clearInterval(flusher);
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
