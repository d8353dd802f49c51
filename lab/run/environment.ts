import { availableParallelism, cpus, totalmem } from 'node:os';
import { version } from '../paths.ts';
import type { RunRecord } from './record.ts';

export function describeEnvironment(): RunRecord['environment'] {
  return {
    looplab: version,
    node: process.versions.node,
    libuv: process.versions.uv,
    platform: `${process.platform} ${process.arch}`,
    cpu: cpus()[0]?.model.trim() ?? 'unknown',
    cores: availableParallelism(),
    memoryMb: Math.round(totalmem() / 2 ** 20),
  };
}
