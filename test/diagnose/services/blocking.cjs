const { execFileSync } = require('node:child_process');
const { pbkdf2Sync, randomBytes } = require('node:crypto');
const { setTimeout: sleep } = require('node:timers/promises');
const { gzipSync } = require('node:zlib');
const bcrypt = require('bcryptjs');

const rows = Array.from({ length: 40_000 }, (_, id) => ({ id, name: `row ${id}`, tags: ['a', 'b'], score: id / 7 }));
const text = JSON.stringify(rows);
const noise = randomBytes(1_000_000).toString('hex');
const salt = bcrypt.genSaltSync(11);

function hashKey() {
  const pepper = 'pepper'.repeat(2);
  const key = pbkdf2Sync('key', pepper, 60_000, 64, 'sha512'); // line of hashKey
  return key.length;
}

function pack() {
  const input = Buffer.from(noise);
  return gzipSync(input).length; // line of pack
}

function askShell() {
  const args = ['0.05'];
  return execFileSync('sleep', args).length; // line of askShell
}

function loadRows() {
  const source = text;
  return JSON.parse(source); // line of loadRows
}

function isSlug(input) {
  const trimmed = input.trim();
  const valid = /^([a-z]+-?)+$/.test(trimmed); // line of isSlug
  return valid ? 'yes' : 'no';
}

function checksum() {
  let total = 0;
  const rounds = 12_000_000;
  for (let i = 0; i < rounds; i++) total = (total * 31 + i) % 1_000_003; // line of checksum
  return total;
}

function duplicates() {
  const some = rows.slice(0, 4000);
  const repeated = some.filter((row) => some.findIndex((other) => other.name === row.name) !== row.id); // line of duplicates
  return repeated.length;
}

function expand() {
  const all = [];
  for (let i = 0; i < 60; i++) {
    all.push(Array.from({ length: 5000 }, (_, n) => ({ n, label: `item ${n}`, parts: [n, i] }))); // line of expand
  }
  return all.length;
}

async function register() {
  await sleep(1);
  const digest = await bcrypt.hash('phrase', salt); // line of register
  return digest.length;
}

async function afterAwait() {
  await sleep(2);
  return hashKey();
}

require('./serve.cjs')({
  '/crypto': hashKey,
  '/zlib': pack,
  '/child': askShell,
  '/json': () => loadRows().length,
  '/regex': () => isSlug(`${'a'.repeat(23)}!`),
  '/loop': checksum,
  '/quadratic': duplicates,
  '/allocate': expand,
  '/library': register,
  '/after-await': afterAwait,
  '/slow': () => sleep(150),
});
