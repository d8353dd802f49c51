import { once } from 'node:events';
import { connect } from 'node:net';

/** A server that keeps half-closed connections open delays each trial by this much. */
const PATIENCE_MS = 1000;

/**
 * Waits until the server has accepted every connection made so far. The kernel completes a connection first and queues
 * it, and a loop that turns busy then accepts one per turn, which would count as latency. The queue is in order, so one
 * more connection, closed with nothing sent, is closed by the server only after all the others were accepted.
 */
export async function allAccepted(origin: string): Promise<void> {
  const { hostname, port } = new URL(origin);
  const socket = connect(Number(port), hostname.replace(/^\[|\]$/g, ''));
  await once(socket.end().resume(), 'close', { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {});
  socket.destroy();
}
