const net = process.getBuiltinModule('node:net');

const server = net.createServer((socket) => {
  setTimeout(() => console.log('A timer'), 0);
  socket.on('close', () => console.log('B socket closed'));
  socket.destroy();
  setImmediate(() => console.log('C immediate'));
  console.log('D connection');
  server.close();
});

server.listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1');
});
