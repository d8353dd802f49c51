import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRecord } from '../../lab/run/store.ts';
import { record, trial } from '../report/made-up.ts';
import { folder } from '../support.ts';

const whole = record([trial('a')]);
const text = JSON.stringify(whole, null, 2);
const read = (content) => readRecord(join(folder({ 'saved.json': content }), 'saved.json'));

test('a record saved again with a byte-order mark and CRLF opens whole', async () => {
  expect((await read(`\ufeff${text.replaceAll('\n', '\r\n')}`)).record).toEqual(whole);
});

test.each([
  ['is cut short', text.slice(0, 900)],
  ['is cut short', ''],
  ['is not a looplab run record', '{"name":"a package"}'],
  ['is not a looplab run record', '<html>'],
  ['has format 2', JSON.stringify({ ...whole, formatVersion: 2 })],
  ['is not a valid looplab run record: trials', JSON.stringify({ ...whole, trials: 3 })],
])('a file that %s is refused by name', async (why, content) => {
  await expect(read(content)).rejects.toThrow(`saved.json ${why}`);
});
