setTimeout(() => console.log('A timer of 1 ms'), 1);

async function step() {}

async function work() {
  const until = performance.now() + 50;
  while (performance.now() < until) await step();
  console.log('B 50 ms of steps');
}
work();
