// Drives autocannon, and keeps the books that it does not. Left alone it forgets requests that are reset, time out or
// are in flight at the end, times the next reply from a forgotten request, piles up bodies as strings, and starts
// sending before its other connections are accepted. The version is pinned, since this reaches into its client.
import type { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import autocannon from 'autocannon';
import { now } from '../clock.ts';
import { mixer } from './mix.ts';
import { type Driver, type DriverSetup, RESET, type Report, UNFINISHED } from './protocol.ts';

interface Client extends EventEmitter {
  conn?: Socket;
  parser: Record<number, (message: { statusCode: number; shouldKeepAlive: boolean }) => unknown> & {
    initialize(type: string): void;
    constructor: { kOnHeadersComplete: number; kOnBody: number; kOnMessageComplete: number };
  };
  _connect(): void;
  _doRequest(): void;
  _destroyConnection(): void;
  getRequestBuffer(): Buffer;
  destroy(): void;
}

const requestBuilder: (defaults: object) => (request: object) => Buffer = createRequire(import.meta.url)(
  'autocannon/lib/httpRequestBuilder.js',
);
/** The lab stops the load. This bounds it should the lab fail to. */
const LONGEST_SECONDS = 3 * 3600;
const SKIP_BODY = 1;

/** Keeps a fixed number of connections busy: each sends its next request when the last is answered. */
export async function openClosed({ origin, spec, timeoutMs }: DriverSetup, report: Report): Promise<Driver> {
  const build = requestBuilder({ host: new URL(origin).host });
  const buffers = spec.requests.map((request) =>
    build({ ...request, body: request.body && Buffer.from(request.body) }),
  );
  const pick = mixer(spec.requests.map(({ weight }) => weight));
  const lanes: { client: Client; sentAt: number | null }[] = [];
  let running = false;

  function adopt(client: Client, connect: Client['_connect']): void {
    const lane: (typeof lanes)[number] = { client, sentAt: null };
    lanes.push(lane);
    const { _doRequest: doRequest, parser } = client;
    const { kOnHeadersComplete, kOnBody, kOnMessageComplete } = parser.constructor;
    const { [kOnHeadersComplete]: onHeaders, [kOnMessageComplete]: onComplete } = parser;
    let [current, status, keepAlive] = [0, 0, true];

    const end = (outcome: number): void => {
      if (lane.sentAt !== null) report(lane.sentAt, now(), outcome, 0);
      lane.sentAt = null;
    };
    parser[kOnHeadersComplete] = (headers) => {
      status = headers.statusCode;
      keepAlive = headers.shouldKeepAlive;
      onHeaders(headers);
      return spec.requests[current].method === 'HEAD' ? SKIP_BODY : 0;
    };
    parser[kOnBody] = () => {};
    parser[kOnMessageComplete] = (message) => {
      // An informational reply, such as 103, comes before the real one.
      if (status < 200) return;
      end(status);
      onComplete(message);
    };
    client.getRequestBuffer = () => buffers[current];
    client._doRequest = () => {
      // After "Connection: close", the next request waits for the next connection.
      if (!running || !keepAlive) return;
      current = pick();
      lane.sentAt = now();
      doRequest.call(client);
    };
    client._connect = () => {
      // autocannon's timer may fire a moment early.
      if (lane.sentAt !== null) end(now() - lane.sentAt >= timeoutMs - 5 ? UNFINISHED : RESET);
      if (client.conn) client._destroyConnection();
      parser.initialize('RESPONSE');
      keepAlive = true;
      connect.call(client);
    };
  }

  // A client sets up its parser after this hook, and then connects.
  function setupClient(client: Client): void {
    const { _connect: connect } = client;
    client._connect = () => {
      adopt(client, connect);
      client._connect();
    };
  }

  const run = autocannon(
    {
      url: origin,
      connections: spec.connections,
      duration: LONGEST_SECONDS,
      timeout: timeoutMs / 1000,
      sampleInt: 50,
      skipAggregateResult: true,
      setupClient: setupClient as unknown as autocannon.Options['setupClient'],
    },
    () => {},
  );
  // The kernel completes a connection before the server has accepted it.
  for (let waited = 0; waited < timeoutMs && lanes.some(({ client }) => client.conn?.connecting); waited += 5)
    await sleep(5);
  await sleep(10 + lanes.length / 10);

  return {
    start() {
      running = true;
      for (const { client } of lanes) client._doRequest();
    },
    settledBefore: (at) => lanes.every(({ sentAt }) => sentAt === null || sentAt >= at),
    async stop() {
      running = false;
      for (const { client, sentAt } of lanes) {
        if (sentAt !== null) report(sentAt, now(), UNFINISHED, 0);
        client.destroy();
      }
      (run as unknown as { stop(): void }).stop();
    },
  };
}
