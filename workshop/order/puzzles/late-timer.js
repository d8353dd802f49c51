setTimeout(() => console.log('A timer of 40 ms'), 40);
setTimeout(() => console.log('B timer of 1 ms'), 1);

const until = performance.now() + 50;
while (performance.now() < until);
console.log('C 50 ms of work');
