function score(seed) {
  let total = seed;
  for (let i = 0; i < 2000; i++) total = (total * 31 + i) % 1_000_003;
  return total;
}

function drain(left, done) {
  if (left === 0) return done('drained');
  score(left);
  process.nextTick(drain, left - 1, done); // line of drain
}

async function scoreAll() {
  let total = 0;
  for (let i = 0; i < 6000; i++) {
    total += score(i);
    await null; // line of scoreAll
  }
  return total;
}

require('./serve.cjs')({
  '/ticks': () => new Promise((resolve) => drain(6000, resolve)),
  '/promises': scoreAll,
  '/short': () => Array.from({ length: 100 }, (_, i) => score(i)).length,
});
