import { BlockList, isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../clock.ts';
import type { Listening } from '../probe/protocol.ts';
import { describeExit, type Target } from './target.ts';

/** A cluster's workers listen one after another, and a service may open a side port before the one in PORT. */
const QUIET_MS = 1000;
/** How long a port that does not know the load's path is passed over, in case a better one opens. */
const PATIENCE_MS = 5000;

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export interface Endpoint {
  origin: string;
  port: number;
}

export interface PortSearch {
  timeoutMs: number;
  signal: AbortSignal;
  /** Whether a server on another port than PORT knows the load's path. */
  knowsPath(origin: string): Promise<boolean>;
}

export function endpointOf({ address, port, secure }: Listening): Endpoint | null {
  const host = address === '0.0.0.0' ? '127.0.0.1' : address === '::' ? '::1' : address;
  if (!LOOPBACK.check(host, isIPv6(host) ? 'ipv6' : 'ipv4')) return null;
  // A server on "::" takes IPv4 too, and some machines have no IPv6 loopback.
  const name = address === '::' ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host;
  return { origin: `${secure ? 'https' : 'http'}://${name}:${port}`, port };
}

/** Waits for the target to listen. Only a port that one of its own processes reported is ever loaded. */
export async function findPort(target: Target, { timeoutMs, signal, knowsPath }: PortSearch): Promise<Endpoint> {
  const deadline = now() + timeoutMs;
  const asked = new Set<number>();
  let count = 0;
  let changedAt = now();

  for (; ; await sleep(5, null, { signal })) {
    const servers = target.link.servers();
    if (servers.length !== count) [count, changedAt] = [servers.length, now()];
    const quietMs = now() - changedAt;
    const offered = servers.filter(({ port }) => port === target.offeredPort);
    const candidates = offered.length > 0 || target.spec.port ? offered : servers;

    if (candidates.length > 0 && (quietMs >= QUIET_MS || (offered.length > 0 && !offered[0].clustered))) {
      const endpoints = candidates.map(endpointOf).filter((each) => each !== null);
      if (endpoints.length === 0) {
        throw await target.failure(
          `The target listens only on ${candidates[0].address}, and load goes only to loopback.`,
        );
      }
      if (offered.length > 0 || quietMs >= PATIENCE_MS) return endpoints[0];
      for (const endpoint of endpoints.filter(({ port }) => !asked.has(port))) {
        asked.add(endpoint.port);
        if (await knowsPath(endpoint.origin)) return endpoint;
      }
    } else if (target.exit && servers.length === 0) {
      throw await target.failure(`The target ${describeExit(target.exit)} before it listened.`);
    } else if (now() > deadline) {
      const port = target.spec.port ? ` on port ${target.spec.port}` : '';
      throw await target.failure(
        `The target opened no HTTP server${port} within ${timeoutMs / 1000} s. It must be a Node.js service that keeps NODE_OPTIONS; give a slow one more time with --start-timeout.`,
      );
    }
  }
}
