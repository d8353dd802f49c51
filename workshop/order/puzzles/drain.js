setImmediate(() => {
  Promise.resolve().then(() => console.log('A first promise'));
  process.nextTick(() => console.log('B first nextTick'));
  console.log('C first immediate');
});

setImmediate(() => {
  Promise.resolve().then(() => console.log('D second promise'));
  process.nextTick(() => console.log('E second nextTick'));
  console.log('F second immediate');
});
