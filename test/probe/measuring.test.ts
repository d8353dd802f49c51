import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Ring } from '../../lab/probe/ring.ts';
import { decoder, encode } from '../../lab/probe/wire.ts';
import { diagnosed, folder, httpService } from '../support.ts';

test('each planted stall is found, at its length', async () => {
  const service = httpService(
    `const ms = { 10: 25, 20: 60, 40: 400 }[count];
    const from = performance.now();
    if (ms) { block(ms); planted.push(performance.now() - from); }
    response.end('ok');`,
    `const planted = [];
    process.on('SIGTERM', () => { require('node:fs').writeFileSync('planted', JSON.stringify(planted)); process.exit(); });`,
  );
  const { trial, cwd } = await diagnosed(service, ['--rate', '50', '--duration', '1.3']);
  const planted = JSON.parse(readFileSync(join(cwd, 'planted'), 'utf8'));
  expect(planted).toHaveLength(3);
  // The exact bound is for the benchmark: here other tests' leftovers may share the machine.
  for (const ms of planted)
    expect(trial.loop.stalls.some(({ durationMs }) => durationMs > ms - 2 && durationMs < ms + 20)).toBe(true);
});

test('the service keeps its NODE_OPTIONS, its pool size, its workers and its error stacks', async () => {
  const service = httpService(
    `const kept = globalThis.preloaded && workerRan && typeof new Error().stack === 'string' && Error.stackTraceLimit === 10;
    block(25);
    response.writeHead(kept ? 200 : 500).end();`,
    `let workerRan = true;
    new (require('node:worker_threads').Worker)("require('node:http').createServer().listen(0, '127.0.0.1')", { eval: true })
      .on('error', () => { workerRan = false; });`,
  );
  const cwd = folder({ 'server.cjs': service, 'pre.cjs': 'globalThis.preloaded = true;' });
  const { trial } = await diagnosed(null, [], {
    cwd,
    env: { NODE_OPTIONS: '--require ./pre.cjs', UV_THREADPOOL_SIZE: '7' },
  });
  expect([trial.load.ok > 0, trial.load.failed, trial.pool.size, trial.processes.length]).toEqual([true, 0, 7, 1]);
});

test('messages survive being cut anywhere', () => {
  const messages = [
    { type: 'route', id: 1, label: 'GET /é' },
    { type: 'batch', events: new Float64Array([1, 2.5, 3, 4]) },
  ];
  const received = [];
  const take = decoder((message) => received.push(message));
  for (const byte of Buffer.concat(messages.map(encode))) take(Buffer.of(byte));
  expect(received).toEqual(messages);
});

test('a ring that overflows keeps the newest events and counts the rest as lost', () => {
  const writer = new Ring();
  for (let at = 1; at <= 100_000; at++) writer.write(0, at, 0, 0);
  const { events, lost } = new Ring(writer.memory).read();
  expect([events[1], events.at(-3), events.length / 4 + lost]).toEqual([lost + 1, 100_000, 100_000]);
});
