import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, vi } from 'vitest';
import { inPackage } from '../../lab/paths.ts';
import { parseScenario } from '../../lab/run/scenario.ts';
import { compileTree } from '../../lab/target/compile.ts';

const dir = inPackage('scenarios');

export const scenarios = await Promise.all(
  (await readdir(dir)).map(async (file) =>
    parseScenario((await import(join(dir, file))).default, basename(file, '.ts'), dir, file),
  ),
);

/** Compiles the demo server as the lab does, into a folder that also takes its fixtures. */
export function useDemo() {
  let root: string;
  beforeAll(async () => {
    root = await mkdtemp(join(tmpdir(), 'looplab-demo-'));
    await mkdir(join(root, 'tmp'));
    await compileTree(inPackage('server'), join(root, 'server'));
  });
  afterAll(() => rm(root, { recursive: true }));

  return async function build(lessons, env = {}) {
    const load = (file) => import(join(root, 'server', file));
    for (const [name, value] of Object.entries({ TMPDIR: join(root, 'tmp'), ...env })) vi.stubEnv(name, value);
    try {
      const plugins = await Promise.all(lessons.map(async (name) => (await load(`lessons/${name}.js`)).default));
      return await (await load('app.js')).buildApp(plugins);
    } finally {
      vi.unstubAllEnvs();
    }
  };
}
