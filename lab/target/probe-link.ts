import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import type { Listening, Message } from '../probe/protocol.ts';
import { decoder } from '../probe/wire.ts';

/** The probe of one process. Messages are held until someone subscribes, since the first ones name routes. */
export class ProbedProcess {
  readonly servers: Listening[] = [];
  #held: Message[] = [];
  #subscriber: ((message: Message) => void) | null = null;

  subscribe(subscriber: (message: Message) => void): void {
    this.#subscriber = subscriber;
    for (const message of this.#held.splice(0)) subscriber(message);
  }

  receive(message: Message): void {
    if (message.type === 'listening') this.servers.push(message);
    else if (this.#subscriber) this.#subscriber(message);
    // A side service may never get a subscriber.
    else if (this.#held.push(message) > 2000) this.#held = this.#held.filter(({ type }) => type === 'route');
  }
}

/** The private socket on which a target's probes report. */
export class ProbeLink extends EventEmitter<{ listening: [ProbedProcess]; gone: [ProbedProcess] }> {
  readonly path: string;
  readonly processes = new Set<ProbedProcess>();
  readonly #sockets = new Set<Socket>();
  readonly #server: Server = createServer((socket) => this.#accept(socket));

  constructor(dir: string) {
    super();
    const name = randomBytes(6).toString('hex');
    this.path = process.platform === 'win32' ? `\\\\.\\pipe\\looplab-${name}` : join(dir, name);
  }

  async open(): Promise<void> {
    await once(this.#server.listen(this.path), 'listening');
  }

  servers(): Listening[] {
    return [...this.processes].flatMap(({ servers }) => servers);
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #accept(socket: Socket): void {
    const probed = new ProbedProcess();
    this.#sockets.add(socket);
    this.processes.add(probed);
    const receive = (message: Message): void => {
      probed.receive(message);
      if (message.type === 'listening') this.emit('listening', probed);
    };
    socket.on('data', decoder(receive)).on('error', () => {});
    socket.on('close', () => {
      this.#sockets.delete(socket);
      this.processes.delete(probed);
      this.emit('gone', probed);
    });
  }
}
