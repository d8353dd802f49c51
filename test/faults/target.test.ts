import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { savedRecord, unwrapped } from '../support.ts';
import { expectNothingLeft, startFaulty } from './support.ts';

async function outcomeOf(fault) {
  const { code, stdout, stderr, cwd } = await startFaulty(fault).done;
  const record = savedRecord(cwd);
  expect(record.trials[0]).toMatchObject({ variant: 'sound', status: 'complete', load: { ok: 10 } });
  await expectNothingLeft(cwd);
  return { code, record, text: unwrapped(stdout + stderr) };
}

test.each([
  [
    'crashes at once',
    { setup: `throw new Error('no database');` },
    /exited with code 1 before it listened.*no database/,
  ],
  ['crashes under load', { handle: `throw new Error('bad row');` }, /exited with code 1 under load.*bad row/],
  ['never listens', { setup: 'for (;;);', args: ['--start-timeout', '1.5'] }, /opened no HTTP server within 1.5 s/],
  [
    'runs out of memory',
    { flags: '--max-old-space-size=24', handle: 'for (const all = []; ; ) all.push(new Array(1e5).fill(count));' },
    /under load\. It ran out of memory/,
  ],
])('a target that %s fails the run, with the cause', async (_, fault, message) => {
  const { code, record, text } = await outcomeOf(fault);
  expect(text).toMatch(message);
  expect([code, record.status]).toEqual([1, 'failed']);
});

test.each([
  ['hangs for ever', { handle: 'for (;;);' }, /faulty blocking: the loop was stuck for .* faulty\.cjs:5/],
  ['never replies', { handle: '' }, /10 requests never got a reply/],
  [
    'resets connections',
    { handle: 'request.socket.resetAndDestroy();' },
    /100% of the replies were errors \(10 × connection reset/,
  ],
  [
    'floods stdout and stderr',
    { handle: `for (const log of [console.log, console.error]) log('x'.repeat(1e6)); response.end();` },
    /^(?!.*xxxx).* faulty \d/,
  ],
  [
    'ignores SIGTERM and leaves a daemon',
    {
      setup: `process.on('SIGTERM', () => {});
        notePid(require('node:child_process').spawn('sleep', ['60'], { detached: process.platform === 'linux', stdio: 'ignore' }).pid);`,
    },
    / faulty \d/,
  ],
])('a target that %s is measured and ended', async (_, fault, message) => {
  const { code, record, text } = await outcomeOf(fault);
  expect(text).toMatch(message);
  expect([code, record.status, record.trials.length]).toEqual([0, 'complete', 2]);
});

test("a target whose port is taken fails the run, and the port's owner gets no request", async () => {
  let connections = 0;
  const owner = createServer().on('connection', () => connections++);
  await once(owner.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => owner.close());
  const { code, text } = await outcomeOf({ setup: `process.env.PORT = ${owner.address().port};` });
  expect(text).toContain('Its port is taken');
  expect([code, connections]).toEqual([1, 0]);
});
