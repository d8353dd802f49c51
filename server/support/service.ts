import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer, get, type IncomingMessage, type RequestOptions } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { FastifyInstance } from 'fastify';

/** For side threads and processes. A profiler preloaded into the server would slow their start, and flatter the pool. */
export const unprofiled = { execArgv: [], env: { ...process.env, NODE_OPTIONS: '' } };

/** Runs a file of services/ as a process that ends with the app, and returns its port. */
export async function startService(app: FastifyInstance, file: URL): Promise<number> {
  const child = fork(file, unprofiled);
  app.addHook('onClose', async () => child.kill());
  return new Promise((resolve, reject) => {
    child.once('message', resolve).once('error', reject);
    child.once('exit', (code) => reject(new Error(`${file} ended with code ${code} before it listened`)));
  });
}

/** The other side of `startService`: serves JSON on a free loopback port for as long as the parent lives. */
export function runService(answer: (query: URLSearchParams) => unknown): void {
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    response.end(JSON.stringify(answer(new URLSearchParams(request.url?.split('?')[1]))));
  });
  server.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port));
  process.once('disconnect', () => process.exit());
}

export async function getJson<Reply>(options: RequestOptions): Promise<Reply> {
  const [response] = await once(get(options), 'response');
  return (await json(response as IncomingMessage)) as Reply;
}
