// What the command line says around telemetry: one warning at most, and the link into Grafana.
import { clearLine, cursorTo } from 'node:readline';
import { messageOf, UsageError } from '../lab/errors.ts';
import { plural } from '../lab/format.ts';
import { paragraph } from '../lab/report/terminal/style.ts';
import type { RunObserver } from '../lab/run/observer.ts';
import type { RunRecord } from '../lab/run/record.ts';
import type { Destination, TelemetryOptions } from '../lab/telemetry/destination.ts';
import { failureText, fromEnvironment, fromOptions } from '../lab/telemetry/destination.ts';
import { grafanaLink } from '../lab/telemetry/link.ts';

function warn(text: string): void {
  // A progress bar may be on this line.
  if (process.stderr.isTTY && cursorTo(process.stderr, 0)) clearLine(process.stderr, 1);
  console.error(paragraph(text, 'Warning: '));
}

/** The variable may be meant for the service alone, so a value that the lab cannot use does not stop the run. */
function usableFromEnvironment(): Destination | null {
  try {
    return fromEnvironment();
  } catch (error) {
    warn(`${messageOf(error)} No telemetry is sent.`);
    return null;
  }
}

/** The observers that a run's options ask for. `output` is where its report goes. */
export async function telemetryObservers(
  options: TelemetryOptions,
  output: NodeJS.WritableStream,
): Promise<RunObserver[]> {
  const destination = fromOptions(options) ?? usableFromEnvironment();
  if (!destination) return [];
  const { liveTelemetry } = await import('../lab/telemetry/live.ts');
  const { url, grafana } = destination;
  const later = `looplab report <record> ${grafana ? '--grafana' : '--otlp <url>'}`;
  const telemetry = liveTelemetry(url, (reason) =>
    warn(`${failureText(destination, reason)} No measurement is affected. To send the run later: ${later}`),
  );
  if (!grafana) return [telemetry];
  const links: RunObserver = {
    runStarted: (record) => console.error(`Grafana, live: ${grafanaLink(grafana, record)}`),
    runEnded(record) {
      if (record.trials.length > 0) output.write(`Grafana: ${grafanaLink(grafana, record)}\n`);
    },
  };
  return [telemetry, links];
}

export async function sendRecord(record: RunRecord, destination: Destination): Promise<void> {
  if (record.trials.length === 0) throw new UsageError(`The run ${record.id} has no trials, so nothing to send.`);
  const { replay } = await import('../lab/telemetry/replay.ts');
  const count = await replay(record, destination);
  console.error(`Sent ${plural(count, 'point')}, from ${record.trials[0].startedAt} on.`);
  if (destination.grafana) console.error(`Grafana: ${grafanaLink(destination.grafana, record)}`);
}
