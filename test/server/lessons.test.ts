import { createHash, pbkdf2Sync } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { makeOrders } from '../../server/work/orders.ts';
import { PASSWORD, SALT } from '../../server/work/password.ts';
import { scenarios, useDemo } from './demo.ts';

const build = useDemo();
const lessons = [...new Set(scenarios.map((scenario) => scenario.demo))];

// Every lesson in one process, as under `looplab serve`.
let app: FastifyInstance;
beforeAll(async () => {
  app = await build(lessons);
}, 60_000);
afterAll(() => app.close());

const post = (url, type, payload) => app.inject({ method: 'POST', url, headers: { 'content-type': type }, payload });
const routesOf = (name) => scenarios.find((each) => each.name === name).variants.map((each) => each.load.path);

/** The shedding route refuses while this process is busy, as it is after another test. Come back later, as it asks. */
async function send(server, request) {
  const reply = await server.inject(request);
  return reply.headers['retry-after'] ? send(server, await setTimeout(30, request)) : reply;
}

async function answer(server, { path, method, headers, body }) {
  const reply = await send(server, { url: path, method, headers, payload: typeof body === 'function' ? body() : body });
  expect(reply.statusCode, path).toBe(200);
  expect(reply.body, path).not.toMatch(/^$|null/);
  return createHash('sha256').update(reply.rawPayload).digest('hex');
}

describe.each(scenarios)('$name', (scenario) => {
  test('every variant gives the same answer', async () => {
    const answers = new Set();
    for (const { env, load } of scenario.variants) {
      const server = env ? await build([scenario.demo], env) : app;
      try {
        answers.add(
          `${await answer(server, { ...scenario.load, ...load })} ${await answer(server, scenario.bystander)}`,
        );
      } finally {
        if (env) await server.close();
      }
    }
    expect(answers.size).toBe(1);
  });

  test('has a summary that fits the list, a lesson and expectations', () => {
    expect(scenario.summary.length).toBeLessThanOrEqual(58);
    expect(scenario.lesson).toMatch(/\.$/);
    expect(scenario.expect).not.toHaveLength(0);
  });
});

describe('the answers are right', () => {
  test.each([
    ['/sync-file/stream', { lines: 48 * 1024 }],
    ['/file-burst/limited?files=2', { bytes: [2 ** 22, 2 ** 22] }],
    ['/tight-loop/chunked?below=10007', { primes: 1229 }],
    ['/tight-loop/chunked?below=10008', { primes: 1230 }],
    ['/sync-crypto/async?iterations=3', { hash: pbkdf2Sync(PASSWORD, SALT, 3, 64, 'sha512').toString('hex') }],
    ['/transform/indexed?count=1', { BR: 199 }],
    ...[1, 300, 301].map((count) => [`/json-stringify/streamed?count=${count}`, makeOrders(60_000).slice(0, count)]),
  ])('%s', async (url, expected) => {
    expect((await app.inject(url)).json()).toEqual(expected);
  });

  test.each(routesOf('regex'))('%s trims as trimEnd does', async (url) => {
    for (const text of ['a', ' ', ' a b \t\r\n', 'a  b']) {
      expect((await post(url, 'text/plain', text)).json()).toEqual({ length: text.trimEnd().length });
    }
  });

  test.each(routesOf('json-parse'))('%s reads a small body, with or without a byte-order mark', async (url) => {
    for (const mark of ['', '\ufeff']) {
      const reply = await post(url, 'application/json', `${mark}[{"items":[{"quantity":2,"cents":5}]}]\r\n`);
      expect(reply.json()).toEqual({ orders: 1, cents: 10 });
    }
  });
});

describe('bad input', () => {
  test('every query parameter in the index refuses a huge, negative or junk value', async () => {
    const calls = [...(await app.inject('/')).body.matchAll(/:\d+(\/\S+\?\w+=)[^']+'(?: -X (\w+))?/g)];
    expect(calls.length).toBeGreaterThan(20);
    for (const [, start, method] of calls) {
      for (const value of ['1000000000', '-1', 'junk']) {
        expect((await send(app, { method, url: start + value })).statusCode, start + value).toBe(400);
      }
    }
  });

  test.each(routesOf('json-parse'))('%s answers 413 to a huge body and 400 to a wrong one', async (url) => {
    expect((await post(url, 'application/json', Buffer.alloc(16 * 2 ** 20 + 1))).statusCode).toBe(413);
    for (const body of ['', '[{', '{}', '[null]', '[{"items":[{}]}]']) {
      expect((await post(url, 'application/json', body)).statusCode, body).toBe(400);
    }
    expect((await app.inject({ method: 'POST', url })).statusCode).toBe(400);
  });

  test.each(routesOf('regex'))('%s answers 413 to a long comment and 400 to none', async (url) => {
    expect((await post(url, 'text/plain', `${' '.repeat(16 * 1024)}x`)).statusCode).toBe(413);
    expect((await app.inject({ method: 'POST', url })).statusCode).toBe(400);
  });

  test('a wrong setting names the choices', async () => {
    await expect(build(['rare-stall'], { AUDIT: 'fast' })).rejects.toThrow(/"fast".*blocking, chunked, off/);
  });
});

describe('all lessons in one server', () => {
  test('the index lists the route of every variant and bystander', async () => {
    const { body } = await app.inject('/');
    for (const { load, bystander, variants } of scenarios) {
      const paths = [bystander.path, ...variants.map((variant) => variant.load?.path ?? load.path)];
      for (const path of paths)
        expect(body).toMatch(new RegExp(`curl 'http://127.0.0.1:\\d+${path.split('?')[0]}['?]`));
    }
  });

  test('the example bodies of the index are accepted', async () => {
    const calls = [...(await app.inject('/')).body.matchAll(/:\d+(\S+)' -X POST -H 'content-type: (.+)' -d '(.+)'/g)];
    expect(calls).not.toHaveLength(0);
    for (const [, url, type, body] of calls) expect((await post(url, type, body)).statusCode, url).toBe(200);
  });

  test('the background job runs only when asked', async () => {
    const checksum = async () => (await app.inject('/rare-stall/checksum')).json().checksum;
    expect(await checksum()).toBeNull();
    await app.inject({ method: 'POST', url: '/rare-stall/audit?job=chunked' });
    expect(await checksum()).toMatch(/^[0-9a-f]{64}$/);
    await app.inject({ method: 'POST', url: '/rare-stall/audit?job=off' });
  });

  test('a busy loop sheds only the route that asked for it', async () => {
    await app.inject('/overload/accept-all?below=3000000');
    await setTimeout(0);
    const replies = await Promise.all(['/overload/shed?below=1', '/health'].map((url) => app.inject(url)));
    expect(replies.map((reply) => reply.statusCode)).toEqual([503, 200]);
  });
});
