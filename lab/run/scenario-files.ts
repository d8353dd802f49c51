import { readdirSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf, UsageError } from '../errors.ts';
import { inPackage } from '../paths.ts';
import { compile } from '../target/compile.ts';
import type { ScenarioInput } from './scenario.ts';

export function builtInNames(): string[] {
  return readdirSync(inPackage('scenarios'))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => basename(file, '.ts'))
    .sort();
}

export const builtInFile = (name: string): string => inPackage('scenarios', `${name}.ts`);
export const nameOfFile = (file: string): string => basename(file, extname(file));

/** Runs a scenario file, in TypeScript, JavaScript or JSON, and gives its default export unchecked. */
export async function importScenario(file: string): Promise<ScenarioInput> {
  const [output] = await compile({
    entryPoints: [file],
    write: false,
    define: {
      'import.meta.url': JSON.stringify(pathToFileURL(file).href),
      'import.meta.dirname': JSON.stringify(dirname(file)),
      'import.meta.filename': JSON.stringify(file),
      __dirname: JSON.stringify(dirname(file)),
    },
    banner: { js: `const require = process.getBuiltinModule('node:module').createRequire(${JSON.stringify(file)});` },
  });
  const loaded = await import(`data:text/javascript;base64,${Buffer.from(output.contents).toString('base64')}`).catch(
    (error) => {
      throw new UsageError(`${file} failed as it ran: ${messageOf(error)}`);
    },
  );
  if (!loaded.default)
    throw new UsageError(`${file} exports no scenario. End it with: export default defineScenario({ … })`);
  return loaded.default;
}

export function importBuiltIns(): Promise<(ScenarioInput & { name: string })[]> {
  return Promise.all(builtInNames().map(async (name) => ({ ...(await importScenario(builtInFile(name))), name })));
}
