import { expect, test } from 'vitest';
import { traceOf, useLab } from './support.ts';

const { runFiles } = useLab();

test('TypeScript with imports, a BOM and CRLF runs in both systems, and its error keeps its line', async () => {
  const source = [
    "\uFEFFimport pc from 'picocolors';",
    "import './helper.ts';",
    "const text: string = 'é';",
    'console.error(text, typeof pc.red);',
    "setImmediate(() => { throw new Error('boom'); });",
  ];
  for (const result of await runFiles({ 'own.ts': source.join('\r\n'), 'helper.ts': "console.log('helper');" })) {
    expect(traceOf(result)).toEqual(['main script: helper', 'main script: é function']);
    expect(result.orders).toMatchObject([
      { count: 1, exitCode: 1, error: expect.stringMatching(/own\.ts:5\nError: boom$/) },
    ]);
  }
});

test('a line is placed by what the loop called, not by a borrowed context or a handle without a ref', async () => {
  const source = `
    const log = require('node:async_hooks').AsyncResource.bind((text) => console.log(text));
    log('bound');
    require('node:fs').writeSync(1, 'raw\\n');
    const { port1, port2 } = new MessageChannel();
    const alive = setTimeout(() => {}, 10_000);
    port1.on('message', () => { log('message'); port1.close(); });
    port1.on('close', () => { log('closed'); clearTimeout(alive); });
    port1.unref();
    port2.postMessage(1);`;
  for (const result of await runFiles({ 'own.cjs': source }))
    expect(traceOf(result)).toEqual(['main script: bound', 'null: raw', 'poll: message', 'close: closed']);
});

test('top-level await runs only as an ES module, and ends the main script', async () => {
  const [script, module] = await runFiles({
    'own.mjs': "console.log('before'); await import('./late.mjs'); console.log('after');",
    'late.mjs': "console.log('late');",
  });
  expect(script.skipped).toContain('Top-level await');
  expect(traceOf(module)).toEqual(['main script: before', 'promise queue: late', 'promise queue: after']);
});

test('a script that never repeats itself still gets a trace, which is not counted', async () => {
  const [{ runs, orders }] = await runFiles({ 'own.js': 'console.log(process.pid);' });
  expect(runs).toBe(1);
  expect(orders).toMatchObject([
    { count: 1, traced: false },
    { count: 0, lines: [{ place: 'main script' }] },
  ]);
});

test('endless output is cut off', async () => {
  const [{ orders }] = await runFiles({ 'own.js': "for (;;) console.log('x'.repeat(100));" });
  expect(orders).toMatchObject([{ ending: 'output-limit', traced: true }]);
  expect(orders[0].lines).toHaveLength(200);
});

test('a script that never exits is stopped', async () => {
  const [, { orders }] = await runFiles({ 'own.mjs': 'await 0; for (;;);' }, 100);
  expect(orders).toMatchObject([{ ending: 'timeout', exitCode: null }]);
});

test('a syntax error names its line', async () => {
  await expect(runFiles({ 'own.js': '\nconst = 1;' })).rejects.toThrow(/own\.js:2: /);
});
