// Answers every GET with fixed bytes and parses nothing, so that the load generator is the limit.
const REPLY = 'HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok';

require('node:net')
  .createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => {});
    socket.on('data', (chunk) => socket.write(REPLY.repeat(chunk.latin1Slice().split('\r\n\r\n').length - 1)));
  })
  .listen({ port: Number(process.env.PORT), host: '127.0.0.1', backlog: 4096 });
