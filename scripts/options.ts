import { type Command, InvalidArgumentError, Option } from 'commander';
import { fromOptions, type TelemetryOptions } from '../lab/telemetry/destination.ts';

export interface LoadOptions {
  path?: string;
  bystander?: string;
  duration?: number;
  warmup?: number;
  connections?: number;
  rate?: number;
  timeout?: number;
  method?: string;
  header?: string[];
  body?: string;
}

export interface TargetOptions {
  cwd?: string;
  port?: number;
  startTimeout?: number;
}

export interface OutputOptions extends TelemetryOptions {
  out: string;
  json?: boolean;
  live?: boolean;
  livePort?: number;
}

export type RunOptions = LoadOptions &
  TargetOptions &
  OutputOptions & { variant?: string; budget?: string[]; clinic?: string };

export function toNumber(text: string): number {
  if (!/^\d*\.?\d+(e\d+)?$/.test(text.trim()))
    throw new InvalidArgumentError('It must be a plain number, such as 5 or 0.5.');
  return Number(text);
}

function toPort(text: string): number {
  const port = toNumber(text);
  if (Number.isInteger(port) && port >= 1 && port <= 65_535) return port;
  throw new InvalidArgumentError('It must be a whole number from 1 to 65535.');
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Without quotes, the value would be taken for other arguments, and echoed in an error. */
function toHeaders(line: string, earlier?: string[]): string[] {
  if (/^[^:]*:$/.test(line)) throw new InvalidArgumentError('Put the name and the value together in quotes.');
  return repeated(line, earlier);
}

export function addLoadOptions(command: Command): Command {
  return command
    .optionsGroup('Load:')
    .option('--path <path>', 'the route to load')
    .option('--bystander <path>', 'a trivial route to time at 100/s beside the load')
    .option('--duration <seconds>', 'measured time per trial', toNumber)
    .option('--warmup <seconds>', 'unmeasured load before that', toNumber)
    .option('--connections <count>', 'keep this many connections busy (default: 8)', toNumber)
    .option('--rate <per-second>', 'send at an even rate instead', toNumber)
    .option('--timeout <seconds>', 'how long to wait for a reply (default: 10)', toNumber)
    .option('--method <method>', 'default: GET, or POST with a body')
    .option('--header <"name: value">', 'repeatable', toHeaders)
    .option('--body <text|@file>', "the request's body");
}

export function addTargetOptions(command: Command): Command {
  return command
    .optionsGroup('Target:')
    .option('--cwd <dir>', 'where to run the command')
    .option('--port <port>', 'the port to load, if the service opens several', toNumber)
    .option('--start-timeout <seconds>', 'how long it may take to listen (default: 30)', toNumber);
}

export function addBudgetOption(command: Command): Command {
  return command
    .optionsGroup('Gate:')
    .option('--budget <"metric<limit">', 'exit with 3 unless it is met; repeatable', repeated);
}

export function addTelemetryOptions(command: Command): Command {
  return command
    .optionsGroup('Telemetry:')
    .option('--otlp <url>', 'send metrics to this OTLP/HTTP base URL')
    .addOption(new Option('--grafana', 'send them to the stack of docker-compose.yml').conflicts('otlp'))
    .hook('preAction', () => void fromOptions(command.opts()));
}

export function addClinicOption(command: Command): Command {
  return command.option('--clinic <doctor|flame|heap>', 'then run the first variant, or those named, under clinic');
}

export function addOutputOptions(command: Command): Command {
  return addTelemetryOptions(command)
    .optionsGroup('Output:')
    .option('--out <dir>', 'where to save the run', 'runs')
    .option('--json', 'print the run record and nothing else')
    .option('--live', 'serve the report on loopback as the run goes')
    .addOption(
      new Option('--live-port <port>', 'default: 4747, or a free one').argParser(toPort).implies({ live: true }),
    );
}
