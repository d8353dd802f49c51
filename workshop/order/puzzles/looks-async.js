const { EventEmitter } = process.getBuiltinModule('node:events');

const orders = new EventEmitter();
orders.on('placed', () => console.log('A listener'));

new Promise((resolve) => {
  resolve();
  console.log('B executor');
}).then(() => console.log('C then'));

orders.emit('placed');
console.log('D last line');
