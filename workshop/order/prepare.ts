import { readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { inPackage } from '../../lab/paths.ts';
import { compile } from '../../lab/target/compile.ts';
import type { ModuleSystem } from './result.ts';

/** A file with none of these words is valid in both module systems as it stands. */
const MODULE_WORDS = /\b(import|exports?|require|module|__dirname|__filename)\b/;

/** Bundled, an import() would resolve from the promise queue, far sooner than it really does. */
const dynamicImportsStay: Plugin = {
  name: 'dynamic-imports-stay',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.?\// }, ({ path, kind, resolveDir }) =>
      kind === 'dynamic-import' ? { path: pathToFileURL(resolve(resolveDir, path)).href, external: true } : undefined,
    );
  },
};

export interface Script {
  /** The learner's file. */
  source: string;
  /** What `node` runs. */
  file: string;
  nodeArgs: string[];
}

/** Puts `source` in `dir` under the extension that forces the module system, converted only if it has to be. */
export async function prepareScript(source: string, system: ModuleSystem, dir: string): Promise<Script> {
  const file = join(dir, basename(source, extname(source)) + (system === 'module' ? '.mjs' : '.cjs'));
  const [path, folder] = [JSON.stringify(source), JSON.stringify(dirname(source))];
  const [converted] = await compile({
    entryPoints: [source],
    outfile: file,
    write: false,
    format: system === 'module' ? 'esm' : 'cjs',
    sourcemap: 'inline',
    treeShaking: false,
    plugins: [dynamicImportsStay],
    define: {
      'import.meta.url': JSON.stringify(pathToFileURL(source).href),
      'import.meta.filename': path,
      'import.meta.dirname': folder,
      __filename: path,
      __dirname: folder,
    },
    banner: {
      js: system === 'module' ? `const require = process.getBuiltinModule('node:module').createRequire(${path});` : '',
    },
  });
  const text = await readFile(source, 'utf8');
  const asItStands = source.endsWith('js') && !MODULE_WORDS.test(text);
  await writeFile(file, asItStands ? text : converted.contents);
  return { source, file, nodeArgs: asItStands ? [] : ['--enable-source-maps'] };
}

export async function prepareTracer(dir: string): Promise<string> {
  const outfile = join(dir, 'tracer.cjs');
  await compile({ entryPoints: [inPackage('workshop/order/tracer.ts')], outfile, format: 'cjs' });
  return outfile;
}
