Promise.resolve().then(() => console.log('A promise'));
process.nextTick(() => console.log('B nextTick'));
queueMicrotask(() => console.log('C queueMicrotask'));
console.log('D last line');
