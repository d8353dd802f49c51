import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copySide, sidesOf } from '../../lab/study/git.ts';
import { folder, looplab } from '../support.ts';
import { SERVICE } from './made-up.ts';

/** Two commits, the second on a branch, with a route that waits 5 ms and then 60. */
function repository() {
  const dir = folder({ 'app/s.cjs': SERVICE, 'app/wait': '5', 'gone.txt': '', '.gitignore': '.env\nnode_modules\n' });
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgSign=false'];
  const git = (line) => execFileSync('git', [...identity, ...line.split(' ')], { cwd: dir, encoding: 'utf8' }).trim();
  for (const line of ['init -q -b main', 'add .', 'commit -qm one', 'switch -qc slow']) git(line);
  writeFileSync(join(dir, 'app/wait'), '60');
  git('commit -qam two');
  return { dir, git };
}

const snapshot = (dir) =>
  readdirSync(dir, { withFileTypes: true }).map((entry) => {
    const path = join(dir, entry.name);
    return entry.isDirectory() ? snapshot(path) : [path, entry.isFile() && statSync(path).mtimeMs];
  });

test('ranges mean what they mean to git', async () => {
  const { dir, git } = repository();
  const [fork, slow] = [git('rev-parse main'), git('rev-parse slow')];
  for (const line of ['switch -q main', 'commit -q --allow-empty -m three', 'switch -q slow']) git(line);
  const commits = async (range) => (await sidesOf(dir, range)).map(({ commit }) => commit);
  expect(await commits('main..')).toEqual([git('rev-parse main'), slow]);
  expect(await commits('main...slow')).toEqual([fork, slow]);
  expect(await commits('HEAD~1')).toEqual([fork, null]);
  await expect(sidesOf(dir, 'mian..HEAD')).rejects.toThrow('there is no commit "mian"');
});

test('the working tree is copied with its edits and new files, and without ignored or deleted ones', async () => {
  const { dir } = repository();
  for (const name of ['app/wait', 'new file.txt', '.env']) writeFileSync(join(dir, name), 'edited');
  rmSync(join(dir, 'gone.txt'));
  const copy = join(folder(), 'copy');
  await copySide(dir, { commit: null }, copy);
  expect(readdirSync(copy).sort()).toEqual(['.gitignore', 'app', 'new file.txt']);
  expect(readFileSync(join(copy, 'app/wait'), 'utf8')).toBe('edited');
});

const QUICK = '--path /work --rounds 2 --duration 0.3 --warmup 0 --json'.split(' ');

test('two commits are set up and run in copies, and the repository stays as it was', async () => {
  const { dir } = repository();
  writeFileSync(join(dir, 'app/wait'), '1');
  const before = snapshot(dir);
  const options = ['--git', 'main..HEAD', '--cwd', join(dir, 'app'), '--setup', 'cp wait built', ...QUICK];
  const { stdout, stderr } = await looplab(['study', ...options, '--', 'WAIT_MS=$(cat built) node s.cjs']);
  const [throughput] = JSON.parse(stdout).comparisons;
  expect(throughput).toMatchObject({ baseline: 'main', candidate: 'HEAD' });
  expect(throughput.ratio).toBeLessThan(0.5);
  expect(stderr).toContain('uncommitted changes are on neither side');
  expect(snapshot(dir)).toEqual(before);
});

test('a failed setup stops the study, and so does a path that leads out of the copies', async () => {
  const { dir } = repository();
  const study = (...rest) => looplab(['study', '--git', 'main', '--cwd', dir, ...QUICK, ...rest]);
  const [failed, escaping] = await Promise.all([
    study('--setup', 'exit 7', '--', 'node', 'app/s.cjs'),
    study('--', 'node', join(dir, 'app/s.cjs')),
  ]);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('--setup exited with code 7 for main') });
  expect(escaping).toMatchObject({ code: 2, stderr: expect.stringContaining('a relative path') });
});
