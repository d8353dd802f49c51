import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inPackage } from '../paths.ts';
import { compile, compileTree } from './compile.ts';
import type { ProcessTree } from './process-tree.ts';

/**
 * A private folder for one run of the lab, with the compiled probe and targets, and the guardian that removes the
 * folder and ends every target even if the lab is killed.
 */
export interface Workspace {
  dir: string;
  /** The file to preload into a target. */
  probe: string;
  /** Puts a process tree in the guardian's care. The returned function takes it out again. */
  guard(tree: ProcessTree): () => void;
  /** Compiles a folder of sources, once, and gives the folder of the result. */
  compiled(sourceDir: string): Promise<string>;
  close(): Promise<void>;
}

export async function openWorkspace(): Promise<Workspace> {
  const dir = await realpath(await mkdtemp(join(tmpdir(), 'looplab-')));
  const guardian = spawn(process.execPath, [inPackage('dist/guardian.js'), dir], {
    // In its own session, it survives a signal sent to the lab's whole group.
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  const guardianEnded = once(guardian, 'exit');
  guardian.stdin.on('error', () => {});
  const trees = new Set<ProcessTree>();
  const tell = (): void => void guardian.stdin.write(`${JSON.stringify([...trees])}\n`);
  const builds = new Map<string, Promise<string>>();

  const workspace: Workspace = {
    dir,
    probe: join(dir, 'probe', 'preload.cjs'),
    guard(tree) {
      trees.add(tree);
      tell();
      return () => {
        if (trees.delete(tree) && guardian.stdin.writable) tell();
      };
    },
    compiled(sourceDir) {
      const outdir = join(dir, `build-${builds.size}`);
      const build = builds.get(sourceDir) ?? compileTree(sourceDir, outdir).then(() => outdir);
      builds.set(sourceDir, build);
      return build;
    },
    async close() {
      guardian.stdin.end();
      await guardianEnded;
    },
  };

  try {
    await mkdir(join(dir, 'tmp'));
    await compile({
      entryPoints: [inPackage('lab/probe/preload.ts'), inPackage('lab/probe/worker.ts')],
      outdir: join(dir, 'probe'),
      outExtension: { '.js': '.cjs' },
      format: 'cjs',
    });
  } catch (error) {
    await workspace.close();
    throw error;
  }
  return workspace;
}
