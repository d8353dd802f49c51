import { dirname, join } from 'node:path';
import { type Command, Option } from 'commander';
import type { RunRecord } from '../../lab/run/record.ts';
import { fromOptions, type TelemetryOptions } from '../../lab/telemetry/destination.ts';
import { addTelemetryOptions } from '../options.ts';

interface Format {
  /** The file's name beside the record, where no `--out` is given. With none, the text goes to stdout. */
  file?: string;
  render(record: RunRecord): Promise<string>;
  /** Saves the other files that belong in the run's folder. */
  saveBeside?(dir: string, record: RunRecord): Promise<void>;
}

const FORMATS: Record<string, Format> = {
  html: {
    file: 'report.html',
    render: async (record) => (await import('../../lab/report/html.ts')).renderHtml(record),
    saveBeside: async (dir, record) => (await import('../../lab/report/html.ts')).saveProfiles(dir, record),
  },
  markdown: { render: async (record) => (await import('../../lab/report/markdown.ts')).renderMarkdown(record) },
  csv: { render: async (record) => (await import('../../lab/report/csv.ts')).resultsCsv(record) },
  'trials-csv': { render: async (record) => (await import('../../lab/report/csv.ts')).trialsCsv(record) },
};

interface ReportOptions extends TelemetryOptions {
  format?: string;
  out?: string;
}

async function write(record: RunRecord, recordFile: string, options: ReportOptions): Promise<void> {
  const [{ fromUser }, { saveFile }, { shownPath }] = await Promise.all([
    import('../../lab/paths.ts'),
    import('../../lab/run/store.ts'),
    import('../conduct.ts'),
  ]);
  const { file, render, saveBeside } = FORMATS[options.format ?? 'html'];
  const path = options.out === undefined ? file && join(dirname(recordFile), file) : fromUser(options.out);
  const text = await render(record);
  if (!path) return void process.stdout.write(text);
  await saveFile(path, text);
  if (options.out === undefined) await saveBeside?.(dirname(recordFile), record);
  console.log(`Report: ${shownPath(path)}`);
}

export function report(program: Command): void {
  const command = program
    .command('report')
    .description("rebuild a run's report, or send its telemetry")
    .argument('<record>', "a record.json, or its run's folder")
    .addOption(new Option('--format <format>', 'default: html').choices(Object.keys(FORMATS)))
    .option('--out <file>', 'where to save it (default for html: beside the record)');
  addTelemetryOptions(command).action(async (path: string, options: ReportOptions) => {
    const [{ fromUser }, { readRecord }] = await Promise.all([
      import('../../lab/paths.ts'),
      import('../../lab/run/store.ts'),
    ]);
    const { record, file } = await readRecord(fromUser(path));
    const destination = fromOptions(options);
    if (!destination || options.format || options.out) await write(record, file, options);
    if (destination) await (await import('../telemetry.ts')).sendRecord(record, destination);
  });
}
