const { stat } = process.getBuiltinModule('node:fs');

stat('.', () => {
  setTimeout(() => console.log('A timer'), 0);
  setImmediate(() => console.log('B immediate'));
  Promise.resolve().then(() => console.log('C promise'));
  process.nextTick(() => console.log('D nextTick'));
  console.log('E stat');
});
