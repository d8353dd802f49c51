import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  type BuildFailure,
  type BuildOptions,
  build,
  type OnResolveResult,
  type OutputFile,
  type Plugin,
} from 'esbuild';
import { UsageError } from '../errors.ts';
import { inPackage, packageRoot } from '../paths.ts';

/** A file that does not compile. The message has the file, line and reason. */
export class CompileError extends UsageError {}

/** Compiled code runs far from its node_modules, so packages are imported by absolute URL: the user's, else the lab's. */
const packagesByUrl: Plugin = {
  name: 'packages-by-url',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || kind === 'entry-point' || isBuiltin(path)) return undefined;
      const required =
        kind === 'require-call' || (kind === 'import-statement' && bundler.initialOptions.format === 'cjs');
      const external = (file: string): OnResolveResult => ({
        path: required ? file : pathToFileURL(file).href,
        external: true,
      });
      if (path === 'looplab') return { path: inPackage('dist/index.js') };
      for (const dir of [resolveDir, packageRoot]) {
        const found = await bundler.resolve(path, { kind, resolveDir: dir, pluginData: true });
        if (found.errors.length === 0) return external(found.path);
      }
      return { errors: [{ text: `Cannot find the package "${path}"` }] };
    });
  },
};

const siblingsStayApart: Plugin = {
  name: 'siblings-stay-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.?\// }, ({ path, kind, pluginData }) =>
      pluginData || kind === 'entry-point' || path.endsWith('.json')
        ? undefined
        : { path: path.replace(/\.m?[jt]s$|(?<!\.cjs)$/, '.js'), external: true },
    );
  },
};

export async function compile(options: BuildOptions): Promise<OutputFile[]> {
  try {
    const { outputFiles = [] } = await build({
      bundle: true,
      platform: 'node',
      format: 'esm',
      target: 'node20',
      // Resolve packages as Node does, and let no tsconfig.json nearby change that.
      conditions: [],
      mainFields: ['main'],
      tsconfigRaw: {},
      logLevel: 'silent',
      ...options,
      plugins: [packagesByUrl, ...(options.plugins ?? [])],
    });
    return outputFiles;
  } catch (error) {
    const { errors } = error as BuildFailure;
    if (!errors) throw error;
    const lines = errors.map(({ location, text }) => (location ? `${location.file}:${location.line}: ${text}` : text));
    throw new CompileError(lines.join('\n'));
  }
}

/**
 * Compiles every source file under `dir` to a `.js` file at the same place under `outdir`, with source maps. Targets
 * then run on plain `node`: a loader would slow each new worker, and so flatter the pools.
 */
export async function compileTree(dir: string, outdir: string): Promise<void> {
  const files = await readdir(dir, { recursive: true });
  const entryPoints = files
    .filter((file) => /(?<!\.d)\.m?[jt]s$/.test(file) && !file.includes('node_modules'))
    .map((file) => join(dir, file));
  await mkdir(outdir, { recursive: true });
  await writeFile(join(outdir, 'package.json'), '{ "type": "module" }\n');
  await compile({ entryPoints, outdir, outbase: dir, sourcemap: true, plugins: [siblingsStayApart] });
}
