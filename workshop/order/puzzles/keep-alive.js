process.on('exit', () => console.log('A exit'));
process.on('beforeExit', () => console.log('B beforeExit'));

new Promise(() => {}).then(() => console.log('C pending promise'));
setTimeout(() => console.log('D unref timer of 1 s'), 1000).unref();
setTimeout(() => console.log('E unref timer of 1 ms'), 1).unref();
setTimeout(() => console.log('F timer of 20 ms'), 20);
