/** A trial with only the figures that budgets and comparisons read. */
export function madeUpTrial(variant, round, figures = {}) {
  const { okPerSecond = 1000, p99 = 50, bystanderP99 = 20, delayP99 = 10, failed = 0, ok = 1000, rate } = figures;
  const percentiles = (value) => ({ p50: value / 2, p90: value, p99: value, max: value });
  const stream = (value) => ({ ok: 200, failed: 0, unfinished: 0, failures: {}, latencyMs: percentiles(value) });
  return {
    variant,
    round,
    status: 'complete',
    instrumentedBy: null,
    durationMs: 1000,
    warnings: [],
    offered: { connections: rate ? null : 8, rate: rate ?? null },
    load: {
      ...stream(p99),
      okPerSecond,
      ok,
      failed,
      failedShare: failed / (ok + failed),
      lateShare: figures.lateShare ?? null,
    },
    server: { latencyMs: percentiles(figures.serverP99 ?? 2) },
    bystander: bystanderP99 === null ? null : stream(bystanderP99),
    loop: { delayMs: percentiles(delayP99) },
  };
}

/** A variant's rounds, with the figures that `figuresOf` gives for each. */
export function madeUpSeries(variant, figuresOf, rounds = 16) {
  return { variant, trials: Array.from({ length: rounds }, (_, i) => madeUpTrial(variant, i + 1, figuresOf(i))) };
}

/** A factor near 1 that differs from round to round, and averages out over four. */
export const wobble = (round, size = 0.01) => Math.exp([1, -1, 0.5, -0.5][round % 4] * size);

/** A service that answers /work after `WAIT_MS`, and with status 500 where `FAIL` is set. */
export const SERVICE = `
const { WAIT_MS = 0, FAIL, PORT } = process.env;
require('node:http').createServer((request, response) => {
  if (request.url !== '/work') return response.end('ok');
  if (FAIL) response.statusCode = 500;
  setTimeout(() => response.end('done'), Number(WAIT_MS));
}).listen(PORT);
`;
