const { createServer } = require('node:http');

/** A node:http service with /health and the given routes. */
module.exports = function serve(routes, port = process.env.PORT) {
  const server = createServer(async (request, response) => {
    const route = request.url === '/health' ? () => 'ok' : routes[request.url.split('?')[0]];
    if (!route) return response.writeHead(404).end();
    const answer = route(request);
    response.end(String(answer instanceof Promise ? await answer : answer));
  });
  return server.listen(Number(port), '127.0.0.1');
};
