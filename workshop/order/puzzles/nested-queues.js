setTimeout(() => {
  Promise.resolve().then(() => {
    process.nextTick(() => console.log('A nextTick from a promise'));
    queueMicrotask(() => console.log('B promise from a promise'));
  });
  process.nextTick(() => {
    queueMicrotask(() => console.log('C promise from a nextTick'));
    process.nextTick(() => console.log('D nextTick from a nextTick'));
  });
}, 0);
