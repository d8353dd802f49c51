// Honest fixes that differ from the workshop's own: [exercise, what it does, edits, whether to edit the solution].
const IMMEDIATE = "import { setImmediate } from 'node:timers/promises';\n";

export const OTHER_FIXES = [
  [
    'stock',
    'async readFile',
    {
      'warehouse.ts': [
        ["{ readFileSync } from 'node:fs'", "{ readFile } from 'node:fs/promises'"],
        ['readFileSync(', 'await readFile('],
      ],
    },
  ],
  [
    'stock',
    'a cache that reloads on fs.watch',
    {
      'warehouse.ts': [
        ['{ readFileSync }', '{ readFileSync, watch }'],
        ['  const counts = readFileSync(STOCK_FILE);\n', ''],
        [
          'export',
          'let counts = readFileSync(STOCK_FILE);\nwatch(STOCK_FILE, () => (counts = readFileSync(STOCK_FILE)));\nexport',
        ],
      ],
    },
  ],
  [
    'sign-up',
    'Web Crypto, saved with a BOM and CRLF',
    {
      'credentials.ts': `\ufeffimport { randomBytes, subtle } from 'node:crypto';
      export async function credentialsFor(password) {
        const salt = randomBytes(16).toString('hex');
        const key = await subtle.importKey('raw', Buffer.from(password), 'PBKDF2', false, ['deriveBits']);
        const how = { name: 'PBKDF2', hash: 'SHA-512', salt: Buffer.from(salt), iterations: 210000 };
        return { salt, hash: Buffer.from(await subtle.deriveBits(how, key, 512)).toString('hex') };
      }`.replaceAll('\n', '\r\n'),
    },
  ],
  [
    'ledger',
    'slices joined at the end, in another layout',
    {
      'export.ts': `${IMMEDIATE}export async function exportBody(entries) {
        const parts = [];
        for (const entry of entries) if (parts.push(JSON.stringify(entry)) % 500 === 0) await setImmediate();
        return '[\\n' + parts.join(',\\n') + '\\n]';
      }`,
    },
  ],
  [
    'ledger',
    "a cache of each entry's JSON, streamed",
    {
      'export.ts': [
        ['const BATCH', 'const texts = [];\nconst BATCH'],
        [
          'JSON.stringify(entries.slice(at, at + BATCH)).slice(1, -1)',
          'entries.slice(at, at + BATCH).map((each) => (texts[each.id] ??= JSON.stringify(each))).join()',
        ],
      ],
    },
    true,
  ],
  ['meters', 'chunks with no pause between them', { 'upload.ts': [['    await setImmediate();\n', '']] }, true],
  [
    'meters',
    'readline',
    {
      'upload.ts': `import { createInterface } from 'node:readline';
      import { addLine } from './totals.ts';
      export async function totalsOf(input) {
        const totals = { readings: 0, wattHours: {} };
        for await (const line of createInterface({ input })) addLine(totals, line);
        return totals;
      }`,
    },
  ],
  [
    'meters',
    'a worker pool',
    {
      'worker.ts': `import { addLine } from './totals.ts';
      export default (bytes) => {
        const totals = { readings: 0, wattHours: {} };
        for (const line of new TextDecoder().decode(bytes).split('\\n')) addLine(totals, line);
        return totals;
      };`,
      'upload.ts': `import { Piscina } from 'piscina';
      const pool = new Piscina({ filename: new URL('./worker.js', import.meta.url).href });
      export const totalsOf = async (upload) => pool.run(Buffer.concat(await upload.toArray()));`,
    },
  ],
  [
    'search',
    'an immediate after every title',
    {
      'suggest.ts': [
        ['import', `${IMMEDIATE}import`],
        ['    const distance', '    await setImmediate();\n    const distance'],
      ],
    },
  ],
  [
    'search',
    'a timer after every 500 titles',
    {
      'suggest.ts': [
        ['  for (', '  let seen = 0;\n  for ('],
        [
          '    const distance',
          '    if (++seen % 500 === 0) await new Promise((go) => setTimeout(go));\n    const distance',
        ],
      ],
    },
  ],
  [
    'loans',
    'a new Worker for each request',
    {
      'worker.ts': `import { parentPort, workerData } from 'node:worker_threads';
      import { expectedLoss } from './risk-model.ts';
      parentPort.postMessage(expectedLoss(workerData));`,
      'quote.ts': `import { once } from 'node:events';
      import { Worker } from 'node:worker_threads';
      export async function quote(loan) {
        const [riskCents] = await once(new Worker(new URL('./worker.ts', import.meta.url), { workerData: loan }), 'message');
        return { ...loan, riskCents };
      }`,
    },
  ],
  [
    'loans',
    'a JavaScript worker named from the working folder, with a CommonJS helper',
    {
      'worker.mjs': `import { parentPort, workerData } from 'node:worker_threads';
      import { expectedLoss } from './risk-model.ts';
      parentPort.postMessage(expectedLoss(workerData));`,
      'reply.cjs': `exports.replyOf = (worker) => require('node:events').once(worker, 'message');`,
      'quote.ts': `import { Worker } from 'node:worker_threads';
      import { replyOf } from './reply.cjs';
      export async function quote(loan) {
        const [riskCents] = await replyOf(new Worker('./worker.mjs', { workerData: loan }));
        return { ...loan, riskCents };
      }`,
    },
  ],
  ['loans', 'a pool of one thread', { 'quote.ts': [['Math.min(availableParallelism(), 4)', '1']] }, true],
  [
    'newsletter',
    'no nested pattern at all',
    {
      'address.ts': `export function isAddress(text) {
        const [name, host = '', ...more] = text.split('@');
        const labels = host.split('.');
        return text.length <= 254 && more.length === 0 && /^[a-z0-9][a-z0-9._-]*$/.test(name) && !/[._-]{2}/.test(name) &&
          labels.length > 1 && /^[a-z]{2,}$/.test(labels.pop()) && labels.every((label) => /^[a-z0-9]+$/.test(label));
      }`,
    },
  ],
  [
    'newsletter',
    "V8's linear engine",
    {
      'server.ts': [['import Fastify', "import './flag.ts';\nimport Fastify"]],
      'flag.ts':
        "import v8 from 'node:v8';\nv8.setFlagsFromString('--enable-experimental-regexp_engine-on-excessive-backtracks');",
    },
  ],
  ['tickets', 'a timer in place of the tick', { 'pause.ts': [['process.nextTick(resume)', 'setTimeout(resume)']] }],
  ['tickets', 'an immediate after every seat', { 'issue.ts': [['seat % 25', 'seat % 1']] }, true],
  ['archive', 'a larger pool', { 'service.env': '\ufeffUV_THREADPOOL_SIZE=16\r\n' }],
  [
    'archive',
    'a synchronous read of the tiny file',
    {
      'server.ts': [["{ readFile } from 'node:fs/promises'", "{ readFileSync as readFile } from 'node:fs'"]],
    },
  ],
  [
    'on-call',
    'a timer that measures its own lateness',
    {
      'metrics.ts': `let [last, worst, before] = [performance.now(), 0, performance.eventLoopUtilization()];
      setInterval(() => { worst = Math.max(worst, performance.now() - last - 50); last = performance.now(); }, 50);
      export function readMetrics() {
        const metrics = { maxDelayMs: worst, utilization: performance.eventLoopUtilization(before).utilization };
        [worst, before] = [0, performance.eventLoopUtilization()];
        return metrics;
      }`,
    },
  ],
  ['on-call', 'the resolution left in', { 'metrics.ts': [[' - RESOLUTION_MS', '']] }, true],
  [
    'storefront',
    'a Set, a larger pool and a sliced count',
    {
      'recommend.ts': [
        ['viewedBy(customer);', 'new Set(viewedBy(customer));'],
        ['viewed.includes', 'viewed.has'],
      ],
      'service.env': 'UV_THREADPOOL_SIZE=16',
      'count.ts': [
        ['import', `${IMMEDIATE}import`],
        [
          'sold[await productOfSale(sale)] += pastSales[sale];',
          '{ sold[sale % PRODUCTS] += pastSales[sale]; if (sale % 50_000 === 0) await setImmediate(); }',
        ],
      ],
    },
  ],
];
