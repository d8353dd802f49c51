import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { startHeartbeat } from './heartbeat.ts';
import { startProfiler } from './profiler.ts';
import type { Send } from './protocol.ts';
import { Requests } from './requests.ts';
import { Ring } from './ring.ts';
import { sourceMapSender } from './source-maps.ts';
import { offerStack } from './stack.ts';
import { Tracer } from './tracer.ts';
import type { WorkerSetup } from './worker.ts';

/** Starts the main thread's half of the probe, and the worker that speaks for it. Nothing here holds the process open. */
export function attach(socketPath: string, findCulprits: boolean): Send {
  const ring = new Ring();
  const inspecting = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(join(__dirname, 'worker.cjs'), {
    workerData: { socketPath, findCulprits, memory: ring.memory, inspecting } satisfies WorkerSetup,
    // The service's loaders and preloads stay out of this thread, and this thread stays out of the service's output.
    execArgv: [],
    env: {},
    stdout: true,
    stderr: true,
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
  });
  // The lab notices a probe that has gone silent. The service must not crash for it.
  worker.on('error', () => {});
  const send: Send = (message) => worker.postMessage(message);
  const requests = new Requests(ring, send);

  if (findCulprits) {
    const sendSourceMaps = sourceMapSender(send);
    const tracer = new Tracer(requests, ring, send);
    const rotateProfile = startProfiler(send, sendSourceMaps);
    offerStack(ring, requests, tracer, sendSourceMaps);
    worker.on('message', () => tracer.want());
    // Node prints "Waiting for the debugger to disconnect" if the worker is still connected at exit.
    process.on('exit', () => {
      if (Atomics.exchange(inspecting, 0, 2) === 1) Atomics.wait(inspecting, 0, 2, 200);
    });
    startHeartbeat(ring, (at, gapMs) => {
      tracer.onBeat(at, gapMs);
      rotateProfile(at, gapMs);
    });
  } else {
    startHeartbeat(ring, () => {});
  }
  worker.unref();
  return send;
}
