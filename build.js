// Builds the command line, the library entry and the lab's own threads into dist/.
import { rm } from 'node:fs/promises';
import { build } from 'esbuild';

await rm('dist/chunks', { recursive: true, force: true });
await build({
  entryPoints: {
    looplab: 'scripts/looplab.ts',
    index: 'lab/index.ts',
    generator: 'lab/load/generator.worker.ts',
    guardian: 'lab/target/guardian.process.ts',
  },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
});
