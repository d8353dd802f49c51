import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { request } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { LivePage } from '../../lab/report/live.ts';
import { freePort } from '../../lab/target/free-port.ts';
import { eventually, folder, looplab, runFolders, start } from '../support.ts';
import { record } from './made-up.ts';

const SERVICE = `
function spin() { for (const end = Date.now() + 120; Date.now() < end; ); }
require('node:http').createServer((request, response) => response.end(String(spin()))).listen(process.env.PORT);
`;
const DIAGNOSE = [
  'diagnose',
  '--path',
  '/work?key=secret-value',
  '--connections',
  '1',
  '--duration',
  '1',
  '--warmup',
  '0',
];

test('--live streams the run and then its finding, and the saved report can be rebuilt from the record', async () => {
  const port = await freePort();
  const cwd = folder({ 'server.cjs': SERVICE });
  const run = start([...DIAGNOSE, '--live-port', `${port}`, '--json', '--', 'node', 'server.cjs'], { cwd });
  const [address] = await eventually(() => /http:\S+/.exec(run.output.stderr));
  expect(address).toBe(`http://127.0.0.1:${port}/`);
  const stream = await (await fetch(`${address}events`)).text();
  const events = [...stream.matchAll(/^event: (\w+)\ndata: (.*)$/gm)].map(([, name, data]) => ({
    name,
    ...JSON.parse(data),
  }));
  expect(Math.max(...events.findLast(({ name }) => name === 'tick').lane.columns.delay)).toBeGreaterThan(60);
  expect(events.at(-1).body).toContain('Blocking: the loop was stalled');

  const { code, stdout } = await run.done;
  expect([code, JSON.parse(stdout).status]).toEqual([0, 'complete']);
  const [dir] = runFolders(cwd);
  const read = () => ['report.html', 'stalls.cpuprofile'].map((name) => readFileSync(join(dir, name), 'utf8'));
  const saved = read();
  expect(saved[1]).toContain('"spin"');
  expect(stream + saved).not.toContain('secret-value');
  for (const name of ['report.html', 'stalls.cpuprofile']) rmSync(join(dir, name));
  await looplab(['report', dir]);
  expect(read()).toEqual(saved);
});

test('the live server answers only to its own names and paths', async () => {
  const page = new LivePage();
  page.runStarted(record([]));
  const address = await page.server.listen(await freePort());
  onTestFinished(() => page.server.close());
  const status = async (path, host) => {
    const reply = await request(address + path, { headers: { host } });
    await reply.body.dump();
    return reply.statusCode;
  };
  expect(await status('', 'localhost:9000')).toBe(200);
  for (const path of ['', 'events']) expect(await status(path, 'localhost.example.test')).toBe(403);
  expect(await status('record.json', '127.0.0.1')).toBe(404);
});

test('a --live-port that is taken is refused before anything runs', async () => {
  const holder = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void holder.close());
  await once(holder, 'listening');
  const { code, stderr, cwd } = await looplab([
    ...DIAGNOSE,
    '--live-port',
    `${holder.address().port}`,
    '--',
    'node',
    '-v',
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('is taken')]);
  expect(readdirSync(cwd)).not.toContain('runs');
});
