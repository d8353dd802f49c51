import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { recordSchema } from '../../lab/run/record.ts';
import { folder, httpService, looplab, root, runFolders, savedRecord, unwrapped } from '../support.ts';

test('sync-crypto runs end to end, and its report suits a pipe of 80 columns', async () => {
  const { code, stdout, stderr, cwd } = await looplab([
    'scenario',
    'sync-crypto',
    '--duration',
    '1',
    '--warmup',
    '0.2',
  ]);
  const { trials, environment } = recordSchema.parse(savedRecord(cwd));
  const [sync, async] = trials;
  expect(sync.bystander.latencyMs.p50).toBeGreaterThan(5 * async.bystander.latencyMs.p50);
  expect(sync.diagnosis.culprits[0]).toMatchObject({ file: 'server/lessons/sync-crypto.ts', via: 'pbkdf2Sync' });
  expect(environment).toMatchObject({ node: process.versions.node, libuv: process.versions.uv });
  expect(readdirSync(runFolders(cwd)[0])).toEqual(expect.arrayContaining(['record.json', 'report.html']));
  expect(unwrapped(stdout)).toMatch(
    / sync \d.* async \d.*With async, the bystander's p99 is .* times lower.*Record: runs/,
  );
  expect(stdout + stderr).not.toContain('\x1b');
  expect(stdout.split('\n').filter((line) => line.length > 80 && !line.startsWith('Read:'))).toEqual([]);
  expect(code).toBe(0);
});

test('with no name it lists the scenarios', async () => {
  const { stdout } = await looplab(['scenario']);
  expect(stdout.match(/^ {2}[a-z-]+ +\S/gm)).toHaveLength(readdirSync(`${root}/scenarios`).length);
});

test.each(['--duration=2', '--duraton=2', '--json'])('%s is refused where npm has swallowed it', async (option) => {
  const { code, stderr } = await new Promise((resolve) => {
    execFile('npm', ['run', '-s', 'scenario', 'regex', option], { cwd: root }, (error, _, stderr) =>
      resolve({ code: error?.code, stderr }),
    );
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining('Put "--" before the options')]);
});

test('a scenario file and a body saved with a byte-order mark and CRLF work, and a mix keeps its weights', async () => {
  const saved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const cwd = folder({
    'server.cjs': httpService(`
      const chunks = [];
      request.on('data', (chunk) => chunks.push(chunk)).on('end', () => {
        response.writeHead(request.url === '/a' ? JSON.parse(Buffer.concat(chunks)).status : 503).end();
      });`),
    'body.json': saved('{\n"status": 201\n}\n'),
    'mix.ts': saved(`import { defineScenario } from 'looplab';
      export default defineScenario({
        command: 'node server.cjs',
        load: { rate: 100, requests: [{ path: '/a', weight: 3 }, { path: '/b' }] },
        warmupSeconds: 0,
        durationSeconds: 0.4,
      });`),
  });
  const { stdout } = await looplab(['scenario', 'mix.ts', '--body', '@body.json', '--json'], { cwd });
  const { ok, failed, failures } = JSON.parse(stdout).trials[0].load;
  expect([ok + failed, failures]).toEqual([40, { 503: failed }]);
  expect(Math.abs(ok - 30)).toBeLessThanOrEqual(1);
});
