// Builds the command line, the library entry and the lab's own threads into dist/.
import { readdirSync, readFileSync } from 'node:fs';
import { appendFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

await rm('dist/chunks', { recursive: true, force: true });
await build({
  entryPoints: {
    looplab: 'scripts/looplab.ts',
    index: 'lab/index.ts',
    generator: 'lab/load/generator.worker.ts',
    plant: 'workshop/grader/plant.ts',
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

/** The licences of the packages that went into a bundle. Each text stands once, under the packages that use it. */
function licencesOf({ metafile }) {
  const folders = Object.keys(metafile.inputs).flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const users = new Map();
  for (const folder of new Set(folders.sort())) {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const text = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && /^(licen[cs]e|notice)/i.test(entry.name))
      .map((entry) => readFileSync(`${folder}/${entry.name}`, 'utf8'))
      .join('\n');
    users.set(text, [...(users.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  return [...users].map(([text, names]) => `${names.join('\n')}\n\n${text}`).join(`\n${'='.repeat(80)}\n`);
}

// Installed, the OpenTelemetry SDK takes over 35 MB. Bundled, it is one small file that loads only when asked for.
const telemetry = await build({
  entryPoints: ['lab/telemetry/otlp.worker.ts'],
  outfile: 'dist/otlp.cjs',
  bundle: true,
  minify: true,
  metafile: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
});
await writeFile('dist/otlp.licences.txt', licencesOf(telemetry));

// The report's script and style. A report is passed around alone, so the licences travel inside it.
const page = await build({
  entryPoints: ['lab/report/page/browser/main.ts'],
  outfile: 'dist/page.js',
  bundle: true,
  minify: true,
  metafile: true,
  logLevel: 'warning',
});
await appendFile('dist/page.js', `/* Bundled libraries:\n${licencesOf(page).replace(/\r/g, '')}*/\n`);
