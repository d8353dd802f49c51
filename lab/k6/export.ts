// From a scenario's variant to the files that run its load under k6. No I/O.
import { parseBudget } from '../analysis/budgets.ts';
import { UsageError } from '../errors.ts';
import { timesOf } from '../run/plan.ts';
import { bystanderOf, loadOf } from '../run/requests.ts';
import type { Scenario, Variant } from '../run/scenario.ts';
import { Hidden } from './hidden.ts';
import { manifestOf } from './manifest.ts';
import { scriptOf } from './script.ts';
import { executorOf, thresholdsOf } from './streams.ts';

const DEFAULT_PARALLELISM = 2;
const MAX_PARALLELISM = 1000;
/** Kubernetes refuses a larger ConfigMap or Secret. */
const OBJECT_BYTES = 2 ** 20;

export interface K6Export {
  /** Fit for a file and for a Kubernetes object. */
  name: string;
  script: string;
  manifest: string;
  bodies: Uint8Array[];
  /** What the script needs from its environment besides BASE_URL. */
  variables: string[];
  notes: string[];
}

/** The operator adds "-initializer" to the name, and a label has at most 63 characters. */
function slugOf(text: string): string {
  const slug = text.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  // It also names a Service, which must begin with a letter.
  return (/^[a-z]/.test(slug) ? slug : `k6-${slug.replace(/^-/, '')}`).slice(0, 48).replace(/-$/, '');
}

function parallelismOf(asked: number | undefined, connections = MAX_PARALLELISM): number {
  const most = Math.min(connections, MAX_PARALLELISM);
  if (asked === undefined) return Math.min(DEFAULT_PARALLELISM, most);
  if (Number.isInteger(asked) && asked >= 1 && asked <= most) return asked;
  const why = most < MAX_PARALLELISM ? ', the number of connections' : '';
  throw new UsageError(`--parallelism must be a whole number from 1 to ${most}${why}.`);
}

export function exportK6(scenario: Scenario, variant: Variant, title: string, parallelism?: number): K6Export {
  const [load, bystander] = [loadOf(scenario, variant), bystanderOf(scenario)];
  const streams = { load, ...(bystander && { bystander }) };
  const times = timesOf(scenario);
  const budgets = (scenario.budgets ?? []).map(parseBudget);
  const { thresholds, left } = thresholdsOf(budgets, streams);
  const options = {
    scenarios: Object.fromEntries(
      Object.entries(streams).map(([role, spec]) => [role, executorOf(role, spec, times, budgets)]),
    ),
    thresholds,
    discardResponseBodies: true,
    summaryTrendStats: ['p(50)', 'p(90)', 'p(99)', 'max'],
  };
  const name = slugOf(title);
  const hidden = new Hidden();
  const script = scriptOf(name, streams, times, options, hidden);
  const { bodies, variables } = hidden;
  const notes = [
    load.rate === undefined &&
      `The load keeps ${load.connections} connections busy, so it slows down when the service does. For an even arrival rate, add --rate.`,
    left.length > 0 && `k6 cannot measure these budgets, so they are not thresholds: ${left.join(', ')}.`,
    Buffer.byteLength(script) > OBJECT_BYTES &&
      'The script is over the 1 MiB that a ConfigMap holds. In a cluster, put it on a volume.',
    bodies.reduce((sum, { length }) => sum + length, 0) > OBJECT_BYTES &&
      'The bodies are over the 1 MiB that a Secret holds. In a cluster, put them on a volume, and name that in the manifest.',
  ].filter((note) => note !== false);
  const manifest = manifestOf(name, script, parallelismOf(parallelism, load.connections), bodies.length > 0);
  return { name, script, manifest, bodies, variables, notes };
}
