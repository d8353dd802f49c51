// Preloaded into the lab, to print its peak memory in kB.
if (require('node:worker_threads').isMainThread)
  process.on('exit', () => console.error(`peak ${process.resourceUsage().maxRSS}`));
