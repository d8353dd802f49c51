import { join } from 'node:path';
import { afterAll, beforeAll, vi } from 'vitest';
import { Lab } from '../../lab/run/lab.ts';
import { observe } from '../../workshop/order/observe.ts';
import { folder } from '../support.ts';

/** Gives functions that run a file once in each module system, and once more under the tracer. */
export function useLab() {
  let lab: Lab;
  beforeAll(async () => {
    // Node 20 parses these certificates as it starts, which can double the time of a short process.
    vi.stubEnv('NODE_EXTRA_CA_CERTS', undefined);
    lab = await Lab.open();
  });
  afterAll(async () => {
    vi.unstubAllEnvs();
    await lab.close();
  });
  const run = (file, timeoutMs = 20_000) => observe(lab, file, { runs: 1, timeoutMs });
  return { run, runFiles: (files, timeoutMs?) => run(join(folder(files), Object.keys(files)[0]), timeoutMs) };
}

export const traceOf = ({ orders }) =>
  orders.find(({ traced }) => traced).lines.map(({ text, place }) => `${place}: ${text}`);
