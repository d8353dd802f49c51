import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UsageError } from '../errors.ts';
import { saveFile } from '../run/store.ts';
import type { K6Export } from './export.ts';
import { MARK } from './script.ts';

export type Paths = Record<'script' | 'manifest' | 'bodies', string>;

export async function saveExport(dir: string, { name, script, manifest, bodies }: K6Export): Promise<Paths> {
  const paths = {
    script: join(dir, `${name}.k6.js`),
    manifest: join(dir, `${name}.testrun.yaml`),
    bodies: join(dir, `${name}.bodies`),
  };
  const refuse = (error: unknown): never => {
    throw new UsageError(`Cannot write to ${dir} (${messageOf(error)}). Choose another folder with --out.`);
  };
  const isOurs = async (path: string): Promise<boolean> =>
    path === paths.bodies
      ? existsSync(paths.script)
      : (await readFile(path, 'utf8').catch(refuse)).split('\n', 1)[0].includes(MARK);
  for (const path of Object.values(paths).filter(existsSync)) {
    if (!(await isOurs(path)))
      throw new UsageError(`${path} is not an earlier export, so it was left alone. Choose another folder with --out.`);
  }

  await mkdir(dir, { recursive: true }).catch(refuse);
  // Earlier bodies are numbered, and the manifest's Secret would take up any that were left.
  for (let i = 1; existsSync(join(paths.bodies, `${i}`)); i++) await rm(join(paths.bodies, `${i}`)).catch(refuse);
  if (bodies.length > 0) {
    // A body may be a login.
    await mkdir(paths.bodies, { recursive: true, mode: 0o700 }).catch(refuse);
    await saveFile(join(paths.bodies, '.gitignore'), '*\n');
    for (const [i, body] of bodies.entries()) await writeFile(join(paths.bodies, `${i + 1}`), body).catch(refuse);
  }
  await saveFile(paths.script, script);
  await saveFile(paths.manifest, manifest);
  return paths;
}
