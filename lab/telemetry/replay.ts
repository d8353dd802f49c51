import { slicesOf } from '../analysis/timeline.ts';
import { LabError } from '../errors.ts';
import type { RunRecord } from '../run/record.ts';
import { type Destination, failureText } from './destination.ts';
import { BATCH_POINTS, Exporter } from './exporter.ts';
import type { Point } from './instruments.ts';
import { Series } from './series.ts';
import { comparisonPoints, trialPoints } from './summaries.ts';

/** Well past the exporter's own timeout, which a receiver that trickles its answer never meets. */
const PATIENCE_MS = 60_000;

/** A saved run's points, with their original times. */
export function* pointsOf(record: RunRecord): Generator<Point> {
  const series = new Series(record);
  for (const trial of record.trials) {
    for (const slice of slicesOf(trial.timeline)) yield* series.add(trial, slice);
    yield* series.flush();
    yield* trialPoints(record, trial);
  }
  yield* comparisonPoints(record);
}

/** Sends a saved run, and gives the number of points. Here sending is the whole job, so a failure is an error. */
export async function replay(record: RunRecord, destination: Destination): Promise<number> {
  const failures: string[] = [];
  const exporter = await Exporter.open(destination.url, (reason) => failures.push(reason));
  const batch: Point[] = [];
  let sent = 0;
  const deliver = async (): Promise<void> => {
    sent += batch.length;
    exporter.send(batch.splice(0));
    await exporter.drain(PATIENCE_MS);
    if (failures.length > 0) throw new LabError(failureText(destination, failures[0]));
  };
  try {
    for (const point of pointsOf(record)) if (batch.push(point) === BATCH_POINTS) await deliver();
    await deliver();
    return sent;
  } finally {
    await exporter.close();
  }
}
