import { METHODS } from 'node:http';
import { z } from 'zod';
import { parseBudget } from '../analysis/budgets.ts';
import { METRICS } from '../analysis/metrics.ts';
import { messageOf, UsageError } from '../errors.ts';
import { unknownName } from '../suggest.ts';

/** Set well above real use. Past them the lab would measure itself, or run out of memory. */
export const LIMITS = {
  seconds: 3600,
  timeoutSeconds: 300,
  connections: 10_000,
  rate: 200_000,
  bodyBytes: 256 * 2 ** 20,
  requests: 10_000,
  variants: 100,
} as const;

const name = z.string().trim().min(1).max(200);
const seconds = z.number().min(0.1).max(LIMITS.seconds);
const rate = z.number().min(0.1).max(LIMITS.rate);

export const metricSchema = z.string().refine((metric) => METRICS.has(metric), {
  error: ({ input }) => unknownName('metric', String(input), [...METRICS.keys()]),
});

const budget = z.string().superRefine((text, context) => {
  try {
    parseBudget(text);
  } catch (error) {
    context.addIssue(messageOf(error));
  }
});

const body = z
  .union([z.string(), z.custom<Uint8Array>((value) => value instanceof Uint8Array)])
  .refine((value) => Buffer.byteLength(value) <= LIMITS.bodyBytes, 'is larger than 256 MB');

const request = z.strictObject({
  path: z.string().regex(/^\//, 'must start with "/": load goes only to the process that the lab starts'),
  method: z
    .string()
    .toUpperCase()
    .refine((method) => METHODS.includes(method) && method !== 'CONNECT', 'is not an HTTP method that can be sent')
    .optional(),
  headers: z
    .record(
      z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'is not a header name'),
      z.string().regex(/^[\t\x20-\x7e]*$/, 'must be printable ASCII on one line'),
    )
    .optional(),
  /** A function is called once, when the scenario runs, so a large body costs nothing when scenarios are listed. */
  body: z.union([body, z.custom<() => string | Uint8Array>((value) => typeof value === 'function')]).optional(),
});

const load = request
  .partial()
  .extend({
    /** A weighted mix in place of `path`. The load's `method`, `headers` and `body` are its defaults. */
    requests: z
      .array(request.extend({ weight: z.number().positive().optional() }))
      .min(1)
      .max(LIMITS.requests)
      .optional(),
    /** Closed load: each connection sends its next request when the last is answered. */
    connections: z.number().int().min(1).max(LIMITS.connections).optional(),
    /** Open load: requests per second at an even pace, whether or not replies come. */
    rate: rate.optional(),
  })
  .refine((value) => value.connections === undefined || value.rate === undefined, 'takes connections or rate, not both')
  .refine((value) => value.path === undefined || value.requests === undefined, 'takes path or requests, not both');

const target = {
  /** A string runs in the shell; an array is a program and its arguments. */
  command: z.union([z.string().trim().min(1), z.array(z.string()).min(1)]).optional(),
  /** Relative to the scenario file. */
  cwd: z.string().optional(),
  env: z.record(z.string(), z.string()).optional(),
};

const variant = z.strictObject({
  name,
  ...target,
  /** Laid over the scenario's load. */
  load: load.optional(),
});

const expectation = z
  .strictObject({
    metric: metricSchema,
    /** The ratio is this variant's figure over that of `versus`. */
    variant: name,
    versus: name,
    /** Read from `versus` in place of `metric`, to compare two different figures. */
    versusMetric: metricSchema.optional(),
    atLeast: z.number().positive().optional(),
    atMost: z.number().positive().optional(),
    /** Outside these core counts the expectation is not applicable. */
    minCores: z.number().int().positive().optional(),
    maxCores: z.number().int().positive().optional(),
    why: z.string(),
  })
  .refine((value) => value.atLeast !== undefined || value.atMost !== undefined, 'needs atLeast or atMost');

const scenarioSchema = z.strictObject({
  /** One line for the list of scenarios. */
  summary: z.string().optional(),
  /** What to take away, printed under the figures. */
  lesson: z.string().optional(),
  /** In place of `command`: the demo server with the routes of `server/lessons/<demo>.ts`. */
  demo: z
    .string()
    .regex(/^[a-z0-9-]+$/)
    .optional(),
  ...target,
  /** The port to load, for a service that ignores PORT and opens several. */
  port: z.number().int().min(1).max(65_535).optional(),
  load: load.optional(),
  bystander: request.extend({ rate: rate.optional() }).optional(),
  durationSeconds: seconds.optional(),
  warmupSeconds: z.number().min(0).max(LIMITS.seconds).optional(),
  timeoutSeconds: z.number().min(1).max(LIMITS.timeoutSeconds).optional(),
  /** How long the target may take to listen. */
  startTimeoutSeconds: seconds.optional(),
  /** The first is the baseline: the faulty one, or "before". */
  variants: z.array(variant).min(1).max(LIMITS.variants).optional(),
  expect: z.array(expectation).optional(),
  /** Such as "bystander.latencyMs.p99<20". Each variant but the baseline, or the only one, must meet them all. */
  budgets: z.array(budget).optional(),
});

export type ScenarioInput = z.input<typeof scenarioSchema>;
export type LoadInput = z.infer<typeof load>;
export type RequestInput = z.infer<typeof request>;
export type Expectation = z.infer<typeof expectation>;
export type Variant = z.infer<typeof variant>;

export interface Scenario extends z.infer<typeof scenarioSchema> {
  name: string;
  /** The folder that `cwd` is relative to. */
  dir: string;
  variants: Variant[];
}

function crossCheck({ variants, expect = [], demo, command }: Scenario): string[] {
  const names = variants.map((each) => each.name);
  return [
    ...names.filter((each, i) => names.indexOf(each) !== i).map((each) => `variants: "${each}" is named twice`),
    ...variants
      .filter((each) => !(demo ?? command ?? each.command))
      .map((each) => `command: variant "${each.name}" has nothing to run`),
    ...expect
      .flatMap((each) => [each.variant, each.versus])
      .filter((each) => !names.includes(each))
      .map((each) => `expect: ${unknownName('variant', each, names)}`),
  ];
}

/** Checks a scenario and lists every fault. `origin` says where it came from, and `label` what a field is called there. */
export function parseScenario(
  input: unknown,
  name: string,
  dir: string,
  origin: string,
  label: (field: string) => string = (field) => field || 'scenario',
): Scenario {
  const refuse = (faults: string[]): UsageError =>
    new UsageError(`Cannot use ${origin}:\n${faults.map((fault) => `  ${fault}`).join('\n')}`);
  const parsed = scenarioSchema.safeParse(input);
  if (!parsed.success) {
    throw refuse(parsed.error.issues.map(({ path, message }) => `${label(path.join('.'))}: ${message}`));
  }
  const scenario = { ...parsed.data, name, dir, variants: parsed.data.variants ?? [{ name: 'service' }] };
  const faults = crossCheck(scenario);
  if (faults.length > 0) throw refuse(faults);
  return scenario;
}
