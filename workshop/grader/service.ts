// Turns a folder of sources into a service that can be started, and into a scenario for the trial runner.
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseEnv } from 'node:util';
import { inPackage } from '../../lab/paths.ts';
import type { Scenario } from '../../lab/run/scenario.ts';
import { CompileError, compileTree } from '../../lab/target/compile.ts';
import type { Workspace } from '../../lab/target/workspace.ts';
import type { Exam, Exercise } from '../exercise.ts';

const ENTRY = 'server.ts';
/** More different requests than a starter gets through, so that a cache alone does not hide its work. */
const VARIETY = 300;

export interface Service {
  exam: Exam;
  command: string[];
  cwd: string;
  env: Record<string, string>;
}

export const bystanderPath = ({ bystander = '/health' }: Exercise): string => bystander;
export const starterDir = ({ name }: Exercise): string => inPackage('workshop/exercises', name);
/** Holds only the files that differ from the starter's. */
export const solutionDir = ({ name }: Exercise): string => inPackage('workshop/solutions', name);

export async function assembleSolution(workspace: Workspace, exercise: Exercise): Promise<string> {
  const dir = await mkdtemp(join(workspace.dir, 'solution-'));
  for (const layer of [starterDir(exercise), solutionDir(exercise)]) await cp(layer, dir, { recursive: true });
  return dir;
}

/** A worker is named in a string, which the compiler does not see as an import. */
function namingCompiledFiles(code: string, outdir: string): string {
  return (
    code
      .replace(/(["`](?![^"`\n]*node_modules)(?:\$\{[\w.]+\})?[\w./-]+)\.(?:m?ts|mjs)(["`])/g, '$1.js$2')
      // These take a path from the working folder, which is the learner's own.
      .replace(
        /((?:Worker|resolve|fork)\(|filename: )"([\w.][\w./-]*\.js)"/g,
        (_, call, file) => call + JSON.stringify(join(outdir, file)),
      )
  );
}

async function build(sourceDir: string, outdir: string): Promise<void> {
  if (!existsSync(join(sourceDir, ENTRY))) throw new CompileError(`There is no ${ENTRY} in ${sourceDir}.`);
  // What is not compiled, such as a .cjs worker, must still be found beside what is.
  const filter = (path: string): boolean => !/^(node_modules|runs|\..*)$/.test(basename(path));
  await cp(sourceDir, outdir, { recursive: true, dereference: true, filter });
  await compileTree(sourceDir, outdir);
  for (const file of await readdir(outdir, { recursive: true })) {
    if (!file.endsWith('.js')) continue;
    const code = await readFile(join(outdir, file), 'utf8');
    await writeFile(join(outdir, file), namingCompiledFiles(code, outdir));
  }
}

async function settingsIn(sourceDir: string): Promise<Record<string, string>> {
  const file = join(sourceDir, 'service.env');
  return existsSync(file) ? (parseEnv(new TextDecoder().decode(await readFile(file))) as Record<string, string>) : {};
}

export async function buildService(workspace: Workspace, exercise: Exercise, sourceDir: string): Promise<Service> {
  const dir = await mkdtemp(join(workspace.dir, 'service-'));
  const [outdir, dataDir] = [join(dir, 'code'), join(dir, 'data')];
  await Promise.all([build(sourceDir, outdir), mkdir(dataDir)]);
  const exam = await exercise.prepare(dataDir);
  const preload = exam.preload ? ['--import', pathToFileURL(exam.preload).href] : [];
  return {
    exam,
    command: [process.execPath, '--enable-source-maps', ...preload, join(outdir, 'server.js')],
    cwd: sourceDir,
    // A pool size left in the learner's shell must not cure the starter.
    env: { UV_THREADPOOL_SIZE: '4', ...(await settingsIn(sourceDir)), ...exam.env, DATA_DIR: dataDir },
  };
}

export function scenarioOf(exercise: Exercise, { exam, command, cwd, env }: Service): Scenario {
  const requests = Array.from({ length: exam.variety ?? VARIETY }, () => {
    const { path, body, headers } = exam.heavy();
    return { path, body, headers };
  });
  return {
    name: exercise.name,
    dir: cwd,
    command,
    env,
    load: { requests, connections: exercise.connections ?? 1 },
    bystander: { path: bystanderPath(exercise) },
    variants: [{ name: 'service' }],
  };
}
