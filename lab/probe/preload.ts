// Loaded with --require into every Node process that the target starts. It sleeps until one opens an HTTP server, so
// launchers such as npm and tsx are left alone, and so is the thread pool, whose size is fixed at first use.
import { subscribe } from 'node:diagnostics_channel';
import type { Server } from 'node:net';
import { isMainThread } from 'node:worker_threads';
import { attach } from './attach.ts';
import { CULPRITS_VARIABLE, type Send, SOCKET_VARIABLE } from './protocol.ts';

const { [SOCKET_VARIABLE]: socketPath, [CULPRITS_VARIABLE]: culprits, UV_THREADPOOL_SIZE: poolSetting } = process.env;

if (isMainThread && socketPath) {
  let send: Send | undefined;
  subscribe('tracing:net.server.listen:asyncEnd', (message) => {
    const { server } = message as { server: Server };
    const address = server.address();
    // A cluster's primary also listens on the port, but with a plain net.Server.
    if (!('requestTimeout' in server) || address === null || typeof address === 'string') return;
    send ??= attach(socketPath, culprits === '1');
    send({
      type: 'listening',
      pid: process.pid,
      address: address.address,
      port: address.port,
      secure: 'setSecureContext' in server,
      clustered: require('node:cluster').isWorker,
      node: process.versions.node,
      libuv: process.versions.uv,
      poolSetting: poolSetting ?? null,
      poolSettingChanged: process.env.UV_THREADPOOL_SIZE !== poolSetting,
    });
  });
}
