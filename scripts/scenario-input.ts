// Makes a scenario of what was typed: a name, a file or a command, with the options laid over it.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { UsageError } from '../lab/errors.ts';
import { fromUser } from '../lab/paths.ts';
import { overlayLoad } from '../lab/run/requests.ts';
import { LIMITS, type LoadInput, parseScenario, type Scenario, type ScenarioInput } from '../lab/run/scenario.ts';
import { builtInFile, builtInNames, importScenario, nameOfFile } from '../lab/run/scenario-files.ts';
import { unknownName } from '../lab/suggest.ts';
import type { LoadOptions, TargetOptions } from './options.ts';

type Options = LoadOptions & TargetOptions & { variant?: string; budget?: string[] };

const BYTE_ORDER_MARK = Buffer.from('\ufeff');
/** The option behind each field of a scenario, for messages. */
const FLAGS: Record<string, string> = {
  load: 'the load',
  'load.path': '--path',
  'load.method': '--method',
  'load.headers': '--header',
  'load.connections': '--connections',
  'load.rate': '--rate',
  'bystander.path': '--bystander',
  durationSeconds: '--duration',
  warmupSeconds: '--warmup',
  timeoutSeconds: '--timeout',
  startTimeoutSeconds: '--start-timeout',
  port: '--port',
  budgets: '--budget',
};

export const isFile = (path: string): boolean => statSync(fromUser(path), { throwIfNoEntry: false })?.isFile() === true;

function bodyOf(body: string | undefined): string | Uint8Array | undefined {
  if (!body?.startsWith('@')) return body;
  const file = fromUser(body.slice(1));
  if (!isFile(file)) throw new UsageError(`--body: there is no file ${file}.`);
  if (statSync(file).size > LIMITS.bodyBytes) throw new UsageError(`--body: ${file} is larger than 256 MB.`);
  const bytes = readFileSync(file);
  // An editor's byte-order mark is no part of the body, and JSON parsers refuse it.
  return bytes.subarray(BYTE_ORDER_MARK.equals(bytes.subarray(0, 3)) ? 3 : 0);
}

function headersOf(lines: string[] = []): Record<string, string> {
  return Object.fromEntries(
    lines.map((line) => {
      const [, name, value] = /^\s*([^:=\s]+)\s*[:=](.*)$/s.exec(line) ?? [];
      // The line is not echoed: it may be a token.
      if (!name) throw new UsageError('--header takes "Name: value", in quotes.');
      return [name, value.trim()];
    }),
  );
}

function chooseVariants(
  { variants, expect }: Scenario,
  list: string | undefined,
): Pick<Scenario, 'variants' | 'expect'> {
  if (list === undefined) return { variants, expect };
  const names = variants.map(({ name }) => name);
  const wanted = list.split(',').map((name) => name.trim());
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`${unknownName('variant', unknown, names)} The variants are: ${names.join(', ')}.`);
  return {
    variants: [...new Set(wanted)].map((name) => variants[names.indexOf(name)]),
    expect: expect?.filter(({ variant, versus }) => wanted.includes(variant) && wanted.includes(versus)),
  };
}

function withOptions(scenario: Scenario, options: Options): Scenario {
  const { path, method, connections, rate } = options;
  if (connections !== undefined && rate !== undefined) throw new UsageError('Use --connections or --rate, not both.');
  const load: LoadInput = {
    path,
    method,
    connections,
    rate,
    headers: headersOf(options.header),
    body: bodyOf(options.body),
  };
  // The bystander must get past the same authentication, but has no body.
  const headers = Object.fromEntries(Object.entries(load.headers ?? {}).filter(([name]) => !/^content-/i.test(name)));
  const typed = parseScenario(
    {
      command: '-',
      load,
      bystander: options.bystander === undefined ? undefined : { path: options.bystander },
      durationSeconds: options.duration,
      warmupSeconds: options.warmup,
      timeoutSeconds: options.timeout,
      startTimeoutSeconds: options.startTimeout,
      port: options.port,
      budgets: options.budget,
    } satisfies ScenarioInput,
    scenario.name,
    scenario.dir,
    'these options',
    (field) => FLAGS[field.split('.').slice(0, 2).join('.')] ?? FLAGS[field.split('.')[0]] ?? field,
  );
  const { variants, expect } = chooseVariants(scenario, options.variant);
  const bystander = typed.bystander ?? scenario.bystander;
  return {
    ...scenario,
    cwd: options.cwd === undefined ? scenario.cwd : fromUser(options.cwd),
    port: typed.port ?? scenario.port,
    bystander: bystander && { ...bystander, headers: { ...bystander.headers, ...headers } },
    durationSeconds: typed.durationSeconds ?? scenario.durationSeconds,
    warmupSeconds: typed.warmupSeconds ?? scenario.warmupSeconds,
    timeoutSeconds: typed.timeoutSeconds ?? scenario.timeoutSeconds,
    startTimeoutSeconds: typed.startTimeoutSeconds ?? scenario.startTimeoutSeconds,
    variants: variants.map((variant) => ({
      ...variant,
      cwd: options.cwd === undefined ? variant.cwd : undefined,
      load: overlayLoad(variant.load, typed.load),
    })),
    expect,
    budgets: [...(scenario.budgets ?? []), ...(typed.budgets ?? [])],
  };
}

/** A built-in scenario by name, or the user's by file. `over` replaces fields of the file, such as its command. */
export async function namedScenario(nameOrFile: string, options: Options, over: ScenarioInput = {}): Promise<Scenario> {
  const names = builtInNames();
  const file = names.includes(nameOrFile) ? builtInFile(nameOrFile) : fromUser(nameOrFile);
  if (!isFile(file)) {
    if (/[./\\]/.test(nameOrFile)) throw new UsageError(`There is no scenario file ${file}.`);
    throw new UsageError(`${unknownName('scenario', nameOrFile, names)} To list them all: looplab scenario`);
  }
  if (!/\.([cm]?[jt]s|json)$/.test(file))
    throw new UsageError(`${file} is no scenario file: the name must end in .ts, .js or .json, in lower case.`);
  return withOptions(
    parseScenario({ ...(await importScenario(file)), ...over }, nameOfFile(file), dirname(file), nameOrFile),
    options,
  );
}

/** Words after `--` are a program and its arguments. A single word with spaces in it is a line for the shell. */
export function commandOf(words: string[]): string | string[] {
  const needsShell = words.length === 1 && /\s/.test(words[0]) && !isFile(words[0]);
  if (needsShell) return words[0];
  // As in a shell, "NAME=value" may come first.
  return /^\w+=/.test(words[0]) ? ['env', ...words] : words;
}

/** A scenario for commands typed on the command line, named after the folder that they run in. */
export function typedScenario(input: ScenarioInput, options: Options): Scenario {
  const name = basename(fromUser(options.cwd)) || 'service';
  return withOptions(parseScenario(input, name, fromUser(), 'this command'), options);
}
