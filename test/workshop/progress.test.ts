import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readProgress, recordProgress } from '../../workshop/learner/progress.ts';
import { folder } from '../support.ts';

test.each([
  ['', /progress\.json is damaged: it is not complete JSON/],
  ['{"formatVersion":1,"exercises":{"sto', /progress\.json is damaged: it is not complete JSON/],
  ['null', /progress\.json is damaged/],
  ['{"formatVersion":1,"exercises":{"stock":{"passedAt":null,"hintsSeen":"2"}}}', /exercises\.stock\.hintsSeen/],
  ['{"formatVersion":2}', /progress\.json has format 2.*Upgrade looplab/s],
])('%j is refused by name and left as it is', async (text, message) => {
  const home = folder({ 'progress.json': text });
  await expect(recordProgress(home, 'stock', { hintsSeen: 1 })).rejects.toThrow(message);
  expect(readFileSync(join(home, 'progress.json'), 'utf8')).toBe(text);
});

test('a file saved with a BOM and CRLF is read, and what this version does not know is kept', async () => {
  const retired = { passedAt: '2026-05-01T10:00:00.000Z', hintsSeen: 2, note: 'mine' };
  const text = JSON.stringify({ formatVersion: 1, exercises: { retired } }, null, 2);
  const home = folder({ 'progress.json': `\ufeff${text.replaceAll('\n', '\r\n')}` });
  await recordProgress(home, 'stock', { hintsSeen: 1 });
  expect((await readProgress(home)).exercises).toEqual({ retired, stock: { passedAt: null, hintsSeen: 1 } });
});
