import type { RunObserver } from '../run/observer.ts';
import type { RunRecord } from '../run/record.ts';
import { Exporter } from './exporter.ts';
import { Series } from './series.ts';
import { comparisonPoints, trialPoints } from './summaries.ts';

/** How long the last points are waited for, once the report is out. */
const CLOSING_MS = 2000;

/** Sends a run's telemetry as it happens. Only the first failure is told, and sending goes on after it. */
export function liveTelemetry(url: string, onFailure: (reason: string) => void): RunObserver {
  let record: RunRecord;
  let series: Series;
  let exporter: Exporter;
  let failed = false;
  return {
    async runStarted(started) {
      record = started;
      series = new Series(record);
      exporter = await Exporter.open(url, (reason) => {
        if (!failed) onFailure(reason);
        failed = true;
      });
    },
    slice: (trial, slice) => exporter.send(series.add(trial, slice)),
    trialEnded: (trial) => exporter.send([...series.flush(), ...trialPoints(record, trial)]),
    runEnding: () => exporter.send([...series.flush(), ...comparisonPoints(record)]),
    async runEnded() {
      await exporter.drain(CLOSING_MS);
      await exporter.close();
    },
  };
}
