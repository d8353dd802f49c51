// The one trial runner: a fresh process, an unmeasured warm-up, a measured window, and a wait for what is left over.
import { StreamStats } from '../analysis/stream.ts';
import { now } from '../clock.ts';
import { LabError } from '../errors.ts';
import type { Generator } from '../load/generator.ts';
import type { HttpRequest, StreamSpec } from '../load/protocol.ts';
import { allAccepted } from '../target/accepted.ts';
import { findPort } from '../target/find-port.ts';
import { describeExit, Target } from '../target/target.ts';
import type { Lab } from './lab.ts';
import { Measurement } from './measurement.ts';
import type { RunObserver } from './observer.ts';
import type { TrialPlan } from './plan.ts';
import type { Trial } from './record.ts';
import { Sources } from './sources.ts';

/** How long the last stalls' stacks are waited for. Without them, those stalls still count. */
const EVIDENCE_MS = 300;
/** Past the timeout, the generators have had their say. */
const DRAIN_SLACK_MS = 200;
/** A blocked target cannot handle SIGTERM, and one that was given up on gets little time to. */
const SHORT_GRACE_MS = 300;

/** A target that died under load. It carries what was measured until then. */
export class TrialFailure extends LabError {
  readonly trial: Trial | null;

  constructor({ message, detail }: LabError, trial: Trial | null) {
    super(message, detail);
    this.trial = trial;
  }
}

interface Lane {
  spec: StreamSpec;
  generator: Generator;
}

async function knowsPath(origin: string, { method, path, headers, body }: HttpRequest): Promise<boolean> {
  const { Client } = await import('undici');
  const client = new Client(origin, { connect: { rejectUnauthorized: false }, headersTimeout: 1000 });
  const reply = await client.request({ method, path, headers, body }).catch(() => null);
  reply?.body.on('error', () => {});
  await client.destroy();
  return reply?.statusCode !== 404;
}

async function measure(
  lab: Lab,
  plan: TrialPlan,
  target: Target,
  lanes: (Lane | null)[],
  observers: RunObserver[],
): Promise<Trial> {
  const { signal } = lab;
  const { variant, round, timeoutMs, durationMs } = plan;
  const { origin, port } = await findPort(target, {
    timeoutMs: plan.startTimeoutMs,
    signal,
    knowsPath: (candidate) => knowsPath(candidate, plan.load.requests[0]),
  });
  await plan.beforeLoad?.(origin);
  if (target.exit && target.link.servers().length === 0)
    throw await target.failure(`The target ${describeExit(target.exit)} before the load began.`);
  const active = lanes.filter((lane) => lane !== null);
  await Promise.all(active.map(({ generator, spec }) => generator.open({ origin, spec, timeoutMs }))).catch(
    async (error) => {
      throw await target.failure(`The target listened, but took no connections. ${error.message}`);
    },
  );
  await allAccepted(origin);

  const startAt = now() + 5;
  const window = { start: startAt + plan.warmupMs, end: startAt + plan.warmupMs + durationMs };
  const [load, bystander] = lanes.map((lane) => {
    const stats = lane && new StreamStats(window, lane.spec.rate !== undefined);
    lane?.generator.start(startAt, window.end, (replies) => stats?.add(replies));
    return stats;
  });
  const instrumentedBy = plan.instrument?.name ?? null;
  const measurement = new Measurement({
    link: target.link,
    port,
    window,
    streams: { load, bystander },
    sources: plan.findCulprits ? new Sources(plan.target.cwd, lab.workspace.probe) : null,
    info: { variant, round, instrumentedBy, durationMs, origin },
    offered: { connections: plan.load.connections ?? null, rate: plan.load.rate ?? null },
    observers,
  });

  // The load goes on while the window's last requests are awaited, so that they meet the same conditions as the rest.
  const cutShort = (): boolean =>
    signal.aborted || measurement.census.running === 0 || active.some(({ generator }) => generator.failure);
  const settled = (): boolean => measurement.measured && active.every(({ generator }) => generator.drained);
  await measurement.until(() => cutShort() || settled() || now() >= window.end + timeoutMs + DRAIN_SLACK_MS);
  const evidenceBy = now() + EVIDENCE_MS;
  window.end = Math.min(window.end, now());
  await Promise.all(active.map(({ generator }) => generator.stop()));
  await measurement.until(() => cutShort() || measurement.explained || now() >= evidenceBy);
  signal.throwIfAborted();
  for (const { generator } of active) if (generator.failure) throw generator.failure;

  const { ended, running } = measurement.census;
  if (running === 0) {
    const how = await Promise.race([target.exited, new Promise<null>((resolve) => setTimeout(resolve, 300, null))]);
    const failure = await target.failure(
      `The target ${how ? describeExit(how) : 'lost its serving process'} under load.`,
    );
    throw new TrialFailure(
      failure,
      window.end - window.start >= 100 ? measurement.finish('failed', failure.message) : null,
    );
  }
  const trial = measurement.finish('complete', null);
  if (ended > 0)
    trial.warnings.push({
      kind: 'process-ended',
      message: `${ended} of the serving processes ended during the trial.`,
    });
  return trial;
}

export async function runTrial(lab: Lab, plan: TrialPlan, observers: RunObserver[] = []): Promise<Trial> {
  await lab.quiet();
  lab.signal.throwIfAborted();
  for (const observer of observers) observer.targetStarting?.(plan);
  const lanes = (['load', 'bystander'] as const).map((role) => {
    const spec = plan[role];
    return spec && { spec, generator: lab.generators.for(role, spec) };
  });
  const target = await Target.start(lab.workspace, plan.target, plan.findCulprits);
  try {
    const trial = await measure(lab, plan, target, lanes, observers);
    await plan.afterLoad?.();
    if (plan.instrument) trial.attachment = await plan.instrument.collect(target);
    else lab.retire(target);
    return trial;
  } catch (error) {
    await Promise.all(lanes.map((lane) => lane?.generator.stop()));
    lab.retire(target, SHORT_GRACE_MS);
    throw error;
  }
}
