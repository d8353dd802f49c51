setTimeout(() => console.log('A timer'), 0);
setImmediate(() => console.log('B immediate'));
