import { expect, test } from 'vitest';
import { Suspect } from '../../lab/analysis/culprits/suspect.ts';

const SOURCE = ['function total({', '  rows,', '}) {', '  for (const row of rows)', '    add(row);', '}', 'other();'];

test.each([
  ['inside the function is the line', 5, 5],
  ['past its end came from inlined code', 7, 4],
  ['past the end of the file did too', 139, 4],
])('a sampled line %s', (_, sampled, line) => {
  const frame = { function: 'total', file: 's.js', line: null, startLine: 1, owner: { kind: 'user' } };
  const suspect = new Suspect({ frame, named: frame, callee: null, stack: [frame] }, null, null, null);
  suspect.ms = 100;
  suspect.sampledLines.add(sampled, 100);
  suspect.interruptedLines.add(4, 100);
  expect(suspect.toCulprit({ lines: () => SOURCE }).line).toBe(line);
});
