import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../clock.ts';
import { endpointOf } from '../target/find-port.ts';
import type { Target } from '../target/target.ts';
import type { Lab } from './lab.ts';
import { Measurement } from './measurement.ts';
import type { RunObserver } from './observer.ts';
import type { Trial } from './record.ts';
import { Sources } from './sources.ts';

/** Long enough for the probe's last batch and the last stall's stacks. */
const CLOSING_MS = 400;
/** The trial so far is kept whenever it has grown by this share, within these bounds. */
const KEEP = { share: 0.1, leastMs: 2000, mostMs: 60_000 };

export interface WatchPlan {
  variant: string;
  durationMs: number | null;
  /** Whether to stop watching a target that still runs. */
  abandoned(): boolean;
  /** Stores the trial as it stands, in case the lab is killed. */
  keep(trial: Trial): Promise<void>;
}

/** Measures a target under traffic from elsewhere, until it ends or the time is up. Null if it never served HTTP. */
export async function watchTarget(
  lab: Lab,
  target: Target,
  plan: WatchPlan,
  observers: RunObserver[],
): Promise<Trial | null> {
  const { link } = target;
  const { variant, durationMs } = plan;
  const over = (): boolean => (target.exit !== null && link.processes.size === 0) || plan.abandoned();
  while (link.servers().length === 0 && !over()) await sleep(10);
  const [server] = link.servers();
  if (!server) return null;

  const window = { start: now(), end: now() + (durationMs ?? Number.POSITIVE_INFINITY) };
  const measurement = new Measurement({
    link,
    port: null,
    window,
    streams: { load: null, bystander: null },
    sources: new Sources(target.spec.cwd, lab.workspace.probe),
    info: {
      variant,
      round: 1,
      instrumentedBy: null,
      durationMs,
      origin: endpointOf(server)?.origin ?? `port ${server.port}`,
    },
    offered: { connections: null, rate: null },
    observers,
  });
  const done = (): boolean => over() || now() >= window.end;
  while (!done()) {
    const dueAt = now() + Math.min(Math.max((now() - window.start) * KEEP.share, KEEP.leastMs), KEEP.mostMs);
    await measurement.until(() => done() || now() >= dueAt + (measurement.explained ? 0 : CLOSING_MS));
    const trial = done() ? null : measurement.soFar();
    if (trial) await plan.keep(trial);
  }
  window.end = Math.min(window.end, now());
  await measurement.until(
    () => over() || (measurement.measured && measurement.explained) || now() >= window.end + CLOSING_MS,
  );
  return measurement.finish('complete', null);
}
