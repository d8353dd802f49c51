const { pbkdf2, randomBytes } = require('node:crypto');
const { stat } = require('node:fs/promises');
const { promisify } = require('node:util');
const { gzip } = require('node:zlib');

const noise = Buffer.from(randomBytes(500_000).toString('hex'));

async function signIn() {
  await stat(__filename);
  await stat(__dirname);
  const key = await promisify(pbkdf2)('key', 'salt', 60_000, 64, 'sha512'); // line of signIn
  return key.length;
}

function archive() {
  return new Promise((resolve) => {
    gzip(noise, { chunkSize: 1 << 20 }, (_, packed) => resolve(packed.length)); // line of archive
  });
}

require('./serve.cjs')({ '/hash': signIn, '/gzip': archive });
