import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../lab/clock.ts';
import { LivePage } from '../lab/report/live.ts';
import type { RunObserver } from '../lab/run/observer.ts';
import type { RunRecord } from '../lab/run/record.ts';
import { freePort } from '../lab/target/free-port.ts';

/** The same from run to run, so that an open tab follows them all. */
const DEFAULT_PORT = 4747;
const WAIT_SECONDS = 15;
/** For the browser to finish drawing before the first trial. */
const SETTLE_MS = 500;

/** `scenario all` makes many runs, which share one port and one wait. */
let port: number | undefined;

/** Serves a run's live page. At a terminal, the user gets time to open it, since a scenario is over in seconds. */
export async function liveObservers(wanted: number | undefined, signal: AbortSignal): Promise<RunObserver[]> {
  const first = port === undefined;
  port ??= await freePort(wanted ?? DEFAULT_PORT, wanted !== undefined);
  const page = new LivePage();

  async function runStarted({ settings }: RunRecord): Promise<void> {
    const address = await page.server.listen(port as number);
    if (!first) return;
    console.error(`Live page: ${address}`);
    // A watched service has its own users, who should not wait.
    if (!process.stderr.isTTY || ['watch', 'serve'].includes(settings.mode)) return;
    console.error(`The run starts once that is open, or in ${WAIT_SECONDS} s.`);
    const deadline = now() + WAIT_SECONDS * 1000;
    while (!page.server.watched && !signal.aborted && now() < deadline) await sleep(50);
    if (page.server.watched) await sleep(SETTLE_MS);
  }

  return [page, { runStarted }];
}
