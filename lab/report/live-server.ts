import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { messageOf, UsageError } from '../errors.ts';

/** Any other name may be a foreign site's, pointed at loopback to read the page's source lines. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
const MAX_VIEWERS = 16;
/** A viewer this far behind is dropped. It reconnects, and starts afresh. */
const MAX_BACKLOG_BYTES = 4 * 2 ** 20;
/** How long the last page may take to leave. */
const CLOSING_MS = 500;
const HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };

export type ServerEvent = [name: string, data: unknown];

export interface LiveSource {
  document(): Promise<string>;
  /** What brings a new viewer up to date. */
  greeting(): ServerEvent[];
}

const encode = (events: ServerEvent[]): string =>
  events.map(([name, data]) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`).join('');

/** Serves one page and its stream of events, on loopback only. */
export class LiveServer {
  readonly #source: LiveSource;
  readonly #viewers = new Set<ServerResponse>();
  readonly #server = createServer((request, response) => {
    this.#answer(request, response).catch((error) => response.destroy(error));
  });

  constructor(source: LiveSource) {
    this.#source = source;
  }

  get watched(): boolean {
    return this.#viewers.size > 0;
  }

  /** Gives the page's address. */
  async listen(port: number): Promise<string> {
    await once(this.#server.listen(port, '127.0.0.1').unref(), 'listening').catch((error) => {
      throw new UsageError(`Cannot serve the live page (${messageOf(error)}). Choose another --live-port.`);
    });
    return `http://127.0.0.1:${port}/`;
  }

  /** With nobody watching, the event is not even made. */
  send(event: () => ServerEvent): void {
    if (!this.watched) return;
    const text = encode([event()]);
    for (const viewer of this.#viewers) {
      if (viewer.writableLength > MAX_BACKLOG_BYTES) viewer.destroy();
      else viewer.write(text);
    }
  }

  async close(): Promise<void> {
    const signal = AbortSignal.timeout(CLOSING_MS);
    await Promise.allSettled([...this.#viewers].map((viewer) => once(viewer.end(), 'close', { signal })));
    this.#server.close().closeAllConnections();
  }

  async #answer({ method, url, headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    const head = (status: number, type: string): ServerResponse =>
      response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` });
    const refuse = (status: number, why: string): void => void head(status, 'text/plain').end(`${why}\n`);
    const path = url?.split('?')[0];
    if (!OWN_HOST.test(headers.host ?? '')) return refuse(403, 'Open this page as 127.0.0.1 or localhost.');
    if (method !== 'GET' || (path !== '/' && path !== '/events')) return refuse(404, 'The live page is at /.');
    if (path === '/') return void head(200, 'text/html').end(await this.#source.document());
    if (this.#viewers.size >= MAX_VIEWERS) return refuse(503, `At most ${MAX_VIEWERS} pages can follow a run.`);

    head(200, 'text/event-stream').write(`retry: 1000\n\n${encode(this.#source.greeting())}`);
    this.#viewers.add(response.on('close', () => this.#viewers.delete(response)));
  }
}
