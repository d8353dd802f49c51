process.on('beforeExit', () => console.log('A beforeExit'));
process.on('exit', () => {
  setTimeout(() => console.log('B timer from exit'), 0);
  console.log('C exit');
});

setImmediate(() => {
  process.nextTick(() => console.log('D nextTick'));
  console.log('E immediate');
  process.exit();
});
