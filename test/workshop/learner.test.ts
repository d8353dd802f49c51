import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, folder, looplab, root, start } from '../support.ts';
import { edit, solved } from './attempts.ts';

const read = (...parts) => readFileSync(join(...parts), 'utf8');

test("hints, the solution and a reset all leave the learner's work intact", async () => {
  const cwd = folder({ 'looplab-workshop/stock/warehouse.ts': '// mine' });
  const home = join(cwd, 'looplab-workshop');
  const [shown, solution, hint] = await Promise.all(
    [[], ['solution'], ['hint', '1']].map((words) => looplab(['workshop', ...words], { cwd })),
  );
  expect(shown.stdout).toMatch(/0 of 11 passed.*1\. stock.*workshop check stock/s);
  expect(solution.stdout).toContain(solved('stock', 'warehouse.ts').trim());
  expect(hint.stdout).toMatch(/Hint 1 of 3(?!.*Hint 2)/s);
  expect(JSON.parse(read(home, 'progress.json')).exercises.stock.hintsSeen).toBe(1);
  expect(read(home, 'stock/warehouse.ts')).toBe('// mine');

  await looplab(['workshop', 'reset'], { cwd: join(home, 'stock') });
  const [kept] = readdirSync(join(home, 'attempts'));
  expect(read(home, 'attempts', kept, 'warehouse.ts')).toBe('// mine');
  expect(read(home, 'stock/warehouse.ts')).toBe(read(root, 'workshop/exercises/stock/warehouse.ts'));
});

test('watch reports a syntax error, passes a valid cache once it is saved, and moves on', async () => {
  const server = read(root, 'workshop/exercises/stock/server.ts');
  const cwd = folder({
    'looplab-workshop/stock/server.ts': server,
    'looplab-workshop/stock/warehouse.ts': '\nlet = ;',
  });
  const { child, output, done } = start(['workshop', 'watch'], { cwd });
  await eventually(() => output.stdout.includes('Watching stock'));
  expect(output.stdout).toMatch(/does not compile.*warehouse\.ts:2/s);

  edit(
    join(cwd, 'looplab-workshop/stock/warehouse.ts'),
    `import { readFileSync, statSync } from 'node:fs';
    const file = process.env.DATA_DIR + '/stock.bin';
    let counts, version;
    export function stockOf(article) {
      const { mtimeMs } = statSync(file);
      if (mtimeMs !== version) [counts, version] = [readFileSync(file), mtimeMs];
      return article * 4 < counts.length ? counts.readUInt32LE(article * 4) : null;
    }`,
  );
  await eventually(() => output.stdout.split('Watching').length > 2, 28_000);
  expect(output.stdout).toMatch(/stock: passed.*1 of 11 passed.*Watching sign-up/s);
  expect(JSON.parse(read(cwd, 'looplab-workshop/progress.json')).exercises.stock.passedAt).not.toBeNull();
  child.kill('SIGINT');
  expect((await done).code).toBe(130);
});
