setTimeout(() => console.log('A timer of 1 ms'), 1);

const until = performance.now() + 50;
function step() {
  if (performance.now() < until) process.nextTick(step);
  else console.log('B 50 ms of steps');
}
step();
