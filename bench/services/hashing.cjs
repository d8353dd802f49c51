// A service whose route hashes with as many iterations as its argument says, so that its throughput falls in proportion.
const { pbkdf2Sync } = require('node:crypto');
const { createServer } = require('node:http');

const iterations = Number(process.argv[2]);

createServer((request, response) => {
  if (request.url === '/work') pbkdf2Sync('password', 'salt', iterations, 32, 'sha256');
  response.end('ok');
}).listen(process.env.PORT);
