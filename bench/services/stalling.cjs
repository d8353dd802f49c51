// Answers any path at once, and stalls for about 30 ms in every 120.
function rebuild() {
  const until = performance.now() + 30;
  while (performance.now() < until);
}

setInterval(rebuild, 118);
require('node:http')
  .createServer((_, response) => response.end('ok'))
  .listen({ port: Number(process.env.PORT), host: '127.0.0.1', backlog: 4096 });
