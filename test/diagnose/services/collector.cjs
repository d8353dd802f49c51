const cache = Array.from({ length: 1_500_000 }, (_, id) => ({ id, next: { id } }));

setInterval(() => globalThis.gc(), 400);
require('./serve.cjs')({ '/size': () => cache.length });
