import type { HttpRequest } from '../load/protocol.ts';
import { withoutQuery } from '../secrets.ts';
import { type Hidden, literal } from './hidden.ts';
import type { Streams, Times } from './streams.ts';

/** Opens each file that an export may overwrite. */
export const MARK = 'Written by looplab export k6, which replaces this file.';
/** Where the manifest mounts the bodies. */
export const BODIES_MOUNT = '/bodies';

function requestCode({ method, path, headers, body, weight }: HttpRequest, hidden: Hidden): string {
  const pairs = Object.entries(headers).map(([name, value]) => `${literal(name)}: ${hidden.header(name, value)}`);
  return `    {
      weight: ${weight},
      method: ${literal(method)},
      name: ${literal(withoutQuery(path))},
      path: ${hidden.path(path)},
      headers: {${pairs.length > 0 ? ` ${pairs.join(', ')} ` : ''}},
      body: ${body ? hidden.body(body) : 'null'},
    },\n`;
}

function bodiesCode(name: string, count: number): string {
  return `
const BODIES = Array.from({ length: ${count} }, (_, i) => {
  try {
    return open(\`./${name}.bodies/\${i + 1}\`, "b");
  } catch (error) {
    try {
      return open(\`${BODIES_MOUNT}/\${i + 1}\`, "b"); // Where the manifest mounts them.
    } catch (_) {
      throw error;
    }
  }
});
`;
}

const RUNTIME = `const K6_TIMEOUT = 1050;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

// Latency covers good replies and timeouts, and includes connecting. Failures stay out of it.
const METRICS = {};
for (const stream of Object.keys(REQUESTS)) {
  METRICS[stream] = {
    latency: new Trend(\`\${stream}_latency\`, true),
    ok: new Counter(\`\${stream}_ok\`),
    okPerSecond: new Counter(\`\${stream}_ok_per_second\`),
    failed: new Counter(\`\${stream}_failed\`),
    unfinished: new Counter(\`\${stream}_unfinished\`),
    failedShare: new Rate(\`\${stream}_failed_share\`),
  };
}

export function setup() {
  const missing = VARIABLES.filter((name) => __ENV[name] === undefined);
  if (missing.length > 0) exec.test.abort(\`Set \${missing.join(", ")} in the environment.\`);
  if (!/^https?:\\/\\/[^/]/.test(__ENV.BASE_URL)) exec.test.abort("BASE_URL must begin with http:// or https://.");

  // Each instance judges the thresholds alone, so it scales its counts up from its segment to the whole test.
  const [from, to] = (exec.test.options.executionSegment || "0:1").split(":").map((fraction) => {
    const [top, bottom = 1] = fraction.split("/");
    return top / bottom;
  });
  return { scale: 1 / (to - from) };
}

// Spreads the requests evenly, in proportion to their weights.
function pick(requests) {
  const total = requests.reduce((sum, { weight }) => sum + weight, 0);
  let position = (((exec.scenario.iterationInTest + 1) * GOLDEN_RATIO) % 1) * total;
  return requests.find(({ weight }) => (position -= weight) < 0) || requests[0];
}

export default function ({ scale }) {
  const { method, name, path, headers, body } = pick(REQUESTS[exec.scenario.name]);
  const opensAt = exec.scenario.startTime + WARMUP_MS;
  const sentAt = Date.now();
  const reply = http.request(method, __ENV.BASE_URL.replace(/\\/+$/, "") + path, body, {
    headers,
    tags: { name },
    timeout: TIMEOUT_MS,
    redirects: 0,
  });
  const endedAt = Date.now();

  const metrics = METRICS[exec.scenario.name];
  const unfinished = reply.error_code === K6_TIMEOUT;
  const ok = !unfinished && !reply.error && reply.status >= 200 && reply.status < 400;
  if (ok && endedAt >= opensAt && endedAt < opensAt + DURATION_MS) metrics.okPerSecond.add((scale * 1000) / DURATION_MS);
  if (sentAt < opensAt && !unfinished) return;
  metrics[ok ? "ok" : unfinished ? "unfinished" : "failed"].add(scale);
  metrics.failedShare.add(!ok);
  if (ok || unfinished) metrics.latency.add(ok ? reply.timings.blocked + reply.timings.duration : endedAt - sentAt);
}
`;

export function scriptOf(name: string, streams: Streams, times: Times, options: object, hidden: Hidden): string {
  const requests = Object.entries(streams).map(
    ([role, spec]) => `  ${role}: [\n${spec.requests.map((each) => requestCode(each, hidden)).join('')}  ],\n`,
  );
  return `// ${MARK}
// Run it with: k6 run -e BASE_URL=http://127.0.0.1:3000 ${name}.k6.js
import exec from "k6/execution";
import http from "k6/http";
import { Counter, Rate, Trend } from "k6/metrics";

export const options = ${JSON.stringify(options, null, 2)};

const WARMUP_MS = ${times.warmupMs};
const DURATION_MS = ${times.durationMs};
const TIMEOUT_MS = ${times.timeoutMs};
const VARIABLES = ${literal(['BASE_URL', ...hidden.variables])};
${hidden.bodies.length > 0 ? bodiesCode(name, hidden.bodies.length) : ''}
const REQUESTS = {
${requests.join('')}};

${RUNTIME}`;
}
