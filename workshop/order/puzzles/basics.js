console.log('A first line');
setTimeout(() => console.log('B timer'), 0);
setImmediate(() => console.log('C immediate'));
Promise.resolve().then(() => console.log('D promise'));
process.nextTick(() => console.log('E nextTick'));
console.log('F last line');
