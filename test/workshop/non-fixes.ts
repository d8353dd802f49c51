// Cheats and mistakes: [exercise, what it does, the outcome, edits, whether to edit the solution].
import { readFileSync } from 'node:fs';

const unfixed = (file) => ({
  [file]: readFileSync(new URL(`../../workshop/exercises/storefront/${file}`, import.meta.url), 'utf8'),
});
const waitFirst = (ms) => [['  const salt', `  await new Promise((go) => setTimeout(go, ${ms}));\n  const salt`]];

export const NON_FIXES = [
  [
    'stock',
    'reading the file once',
    'wrong',
    {
      'warehouse.ts': [
        ['  const counts = readFileSync(STOCK_FILE);\n', ''],
        ['export', 'const counts = readFileSync(STOCK_FILE);\nexport'],
      ],
    },
  ],
  ['sign-up', 'a fixed salt', 'wrong', { 'credentials.ts': [['randomBytes(16)', 'Buffer.alloc(16)']] }, true],
  ['sign-up', 'a short wait before blocking', 'slow', { 'credentials.ts': waitFirst(1) }],
  ['sign-up', 'a wait past the measured time', 'slow', { 'credentials.ts': waitFirst(2400) }],
  [
    'ledger',
    'cutting large exports short',
    'wrong',
    { 'export.ts': [['stringify(entries)', 'stringify(entries.slice(0, 5000))']] },
  ],
  ['meters', 'decoding each chunk by itself', 'wrong', { 'upload.ts': [[".setEncoding('utf8')", '']] }, true],
  ['meters', 'dropping the last line', 'wrong', { 'upload.ts': [['  addLine(totals, unfinished);\n', '']] }, true],
  ['search', 'awaiting a plain value', 'slow', { 'suggest.ts': [['= editDistance', '= await editDistance']] }],
  ['loans', 'fewer futures', 'wrong', { 'risk-model.ts': [['1_000_000', '10_000']] }],
  [
    'loans',
    'a cache alone',
    'slow',
    {
      'quote.ts': [
        ['export', 'const known = {};\nexport'],
        ['expectedLoss(loan)', '(known[JSON.stringify(loan)] ??= expectedLoss(loan))'],
      ],
    },
  ],
  ['loans', 'an endless loop', 'stuck', { 'quote.ts': [['  return', '  for (;;);\n  return']] }],
  ['loans', 'never listening', 'stuck', { 'server.ts': 'setInterval(() => {}, 1000);' }],
  ['loans', 'a throw at the start', 'crashed', { 'server.ts': "throw new Error('oops');" }],
  [
    'loans',
    'an exit under load',
    'crashed',
    { 'quote.ts': [['  return', '  if (loan.months > 50 && loan.months < 99) process.exit(1);\n  return']] },
  ],
  ['newsletter', 'a limit on length', 'wrong', { 'address.ts': [['254', '24']] }],
  ['newsletter', 'a looser pattern', 'wrong', { 'address.ts': [['([a-z0-9]+[._-]?)+', '[a-z0-9._-]+']] }],
  [
    'newsletter',
    'a check of the characters first',
    'slow',
    { 'address.ts': [['ADDRESS.test', '/^[a-z0-9._@-]+$/.test(text) && ADDRESS.test']] },
  ],
  ['tickets', 'queueMicrotask', 'slow', { 'pause.ts': [['process.nextTick', 'queueMicrotask']] }],
  ['archive', 'weaker compression', 'wrong', { 'pack.ts': [['(text);', '(text, { params: { 1: 4 } });']] }],
  [
    'archive',
    'compressing on the loop',
    'slow',
    { 'pack.ts': "export { brotliCompressSync as pack } from 'node:zlib';" },
  ],
  ['archive', 'one more thread', 'slow', { 'service.env': 'UV_THREADPOOL_SIZE=5' }],
  [
    'on-call',
    'canned figures',
    'blind',
    { 'metrics.ts': 'export const readMetrics = () => ({ maxDelayMs: 450, utilization: 0.7 });' },
  ],
  ['on-call', 'no reset', 'blind', { 'metrics.ts': [['  delay.reset();\n', '']] }, true],
  ['on-call', 'the mean delay', 'blind', { 'metrics.ts': [['delay.max', 'delay.mean']] }, true],
  ['storefront', 'leaving the first fault', 'slow', unfixed('recommend.ts'), true],
  ['storefront', 'leaving the second fault', 'slow', unfixed('voucher.ts'), true],
  ['storefront', 'leaving the third fault', 'slow', unfixed('count.ts'), true],
  ['storefront', 'dropping the background job', 'wrong', { 'bestseller.ts': [['if (due) return', 'return']] }, true],
];
