// Copies of a repository at two refs. Git only reads the user's repository: its index and work tree stay as they are.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, lstat, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { LabError, UsageError } from '../errors.ts';

export const WORKING_TREE = 'working tree';
const SUBMODULE = /^160000 (\w+) \d\t(.*)$/s;

export interface Side {
  name: string;
  /** Null for the working tree. */
  commit: string | null;
}

async function git(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  // Without GIT_OPTIONAL_LOCKS, even `git status` rewrites the index.
  const options = { cwd, env: { ...process.env, GIT_OPTIONAL_LOCKS: '0', ...env }, maxBuffer: 2 ** 30 };
  const { stdout } = await promisify(execFile)('git', ['-c', 'core.splitIndex=false', ...args], options).catch(
    (error) => {
      if (error.code === 'ENOENT') throw new UsageError('--git needs git, which is not on the PATH.');
      throw new LabError(`git ${args[0]} failed in ${cwd}.`, error.stderr.trim());
    },
  );
  return stdout.replace(/\n$/, '');
}

/** Says `message` in place of git's own failure. */
const orRefuse = (message: string) => (error: LabError) => {
  throw error instanceof UsageError ? error : new UsageError(message, error.detail);
};

export function repositoryOf(dir: string): Promise<string> {
  return git(dir, ['rev-parse', '--show-toplevel']).catch(orRefuse(`--git: ${dir} is not in a git repository.`));
}

async function sideOf(root: string, ref: string): Promise<Side> {
  const commit = await git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]).catch(
    orRefuse(`--git: there is no commit "${ref}" in ${root}. A shallow clone may have to fetch it first.`),
  );
  return { name: commit.startsWith(ref) ? commit.slice(0, 7) : ref, commit };
}

/** "A..B" is A and B. "A...B" is where B left A, and B. "A" is A and the working tree. As in git, no name is HEAD. */
export async function sidesOf(root: string, range: string): Promise<[Side, Side]> {
  const [, from, dots, to] = /^(.*?)(?:(\.{2,3})(.*))?$/s.exec(range) as RegExpExecArray;
  let before = await sideOf(root, from || 'HEAD');
  const after = dots ? await sideOf(root, to || 'HEAD') : { name: WORKING_TREE, commit: null };
  if (dots === '...') {
    const base = git(root, ['merge-base', before.commit as string, after.commit as string]);
    before = await sideOf(root, await base.catch(orRefuse(`--git: the two sides of ${range} share no commit.`)));
  }
  return [before, after.name === before.name ? { ...after, name: `${after.name} again` } : after];
}

export async function hasUncommittedChanges(root: string): Promise<boolean> {
  return (await git(root, ['status', '--porcelain', '--untracked-files=no'])) !== '';
}

async function copyCommit(root: string, commit: string, dir: string, index: string): Promise<void> {
  const env = { GIT_INDEX_FILE: index };
  await git(root, ['read-tree', commit], env);
  await git(root, ['checkout-index', '--all', `--prefix=${dir}/`], env);
  for (const entry of (await git(root, ['ls-files', '--stage', '-z'], env)).split('\0')) {
    const [, pinned, path] = SUBMODULE.exec(entry) ?? [];
    if (path && existsSync(join(root, path, '.git')))
      await copyCommit(join(root, path), pinned, join(dir, path), index);
  }
}

/** What `git add --all` would commit: with edits and new files, and without deleted or ignored ones. */
async function copyWorkingTree(root: string, dir: string): Promise<void> {
  const list = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--exclude=node_modules'];
  for (const path of new Set((await git(root, list)).split('\0').filter(Boolean))) {
    const [from, to] = [join(root, path), join(dir, path)];
    const found = await lstat(from).catch(() => null);
    if (found && !found.isDirectory()) await cp(from, to, { verbatimSymlinks: true });
    else if (existsSync(join(from, '.git'))) await copyWorkingTree(from, to);
  }
}

export async function copySide(root: string, { commit }: Side, dir: string): Promise<void> {
  await mkdir(dir);
  await (commit ? copyCommit(root, commit, dir, `${dir}.index`) : copyWorkingTree(root, dir));
}
