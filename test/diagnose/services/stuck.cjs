const { execFileSync } = require('node:child_process');

function findRoot(node) {
  let current = node;
  while (current.parent) current = current.parent; // line of findRoot
  return current;
}

const cycle = {};
cycle.parent = cycle;

process.on('SIGTERM', () => {});
require('./serve.cjs')({ '/loop': () => findRoot(cycle), '/native': () => execFileSync('sleep', ['60']) });
