// The package as users get it, in an empty project outside the checkout.
import { execFile } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { folder, httpService, root, userEnv } from '../support.ts';

const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, env: userEnv(), maxBuffer: 2 ** 26 })).stdout;

function filesUnder(dir) {
  const names = readdirSync(dir, { recursive: true });
  return names.map((name) => ({
    name,
    size: lstatSync(join(dir, name)).size,
    changed: lstatSync(join(dir, name)).mtimeMs,
  }));
}

const TYPED = `import { defineScenario } from 'looplab';
// @ts-expect-error A rate is a number.
defineScenario({ load: { rate: 'fast' } });
export default defineScenario({ command: 'node server.cjs', load: { path: '/work', connections: 2 } });`;

const SOURCES = {
  async 'npm pack'(cwd) {
    await run(root, 'npm', 'pack', '--pack-destination', cwd);
    return `./${readdirSync(cwd).find((name) => name.endsWith('.tgz'))}`;
  },
  'a git URL': () => `git+${pathToFileURL(root).href.replace(/\/$/, '')}`,
};

test.for(Object.keys(SOURCES))('it installs from %s and works', { timeout: 600_000 }, async (source) => {
  const cwd = folder(
    {
      'package.json': '{ "private": true, "type": "module" }',
      'server.cjs': httpService('block(40); response.end();'),
      'mine.ts': TYPED,
    },
    'my projéct ',
  );
  const modules = join(cwd, 'node_modules');
  rmSync(modules);
  await run(cwd, 'npm', 'install', await SOURCES[source](cwd));
  const installed = filesUnder(modules);
  const megabytes = installed.reduce((total, { size }) => total + size, 0) / 1e6;
  console.log(`Installed from ${source}: ${megabytes.toFixed(1)} MB`);
  expect(megabytes).toBeLessThan(80);
  expect(existsSync(join(modules, 'clinic'))).toBe(false);
  expect(installed.filter(({ name }) => name.endsWith('binding.gyp'))).toEqual([]);

  const looplab = (...args) => run(cwd, 'npx', '--no', 'looplab', ...args);
  expect(await looplab('scenario', 'sync-crypto', '--duration', '1')).toContain('server/lessons/sync-crypto.ts:');
  expect(await looplab('diagnose', 'mine.ts', '--duration', '1')).toContain('block  server.cjs:2');
  expect(await looplab('workshop', 'verify', 'sign-up')).toContain('sign-up');
  expect(JSON.parse(await looplab('order', 'basics', '--json'))).toBeTruthy();
  await run(cwd, join(root, 'node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'mine.ts');
  expect(filesUnder(modules)).toEqual(installed);
});
