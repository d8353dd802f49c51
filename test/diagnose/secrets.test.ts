import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { maskCommand, maskPath } from '../../lab/secrets.ts';
import { folder, httpService, looplab, runFolders } from '../support.ts';

test('no header value, body, query string or variable reaches a report or the record', async () => {
  const cwd = folder({
    'server.cjs': httpService(
      `new RegExp(request.headers.authorization + '|^(a+)+$').test('a'.repeat(22) + '!'); block(25); response.end();`,
    ),
  });
  const options =
    '--path /work?token=hush1 --bystander /health?k=hush2 --header authorization:hush3 --body hush4 --connections 1 --warmup 0 --duration 0.3 --timeout 1';
  const command = ['KEY=hush5', 'node', 'server.cjs', '--api-token', 'hush6'];
  const { stdout, stderr } = await looplab(['diagnose', ...options.split(' '), '--', ...command], {
    cwd,
    env: { OTHER: 'hush7' },
  });
  const [dir] = runFolders(cwd);
  const saved = readdirSync(dir).map((name) => readFileSync(join(dir, name), 'utf8'));
  expect(saved).toHaveLength(3);
  expect([stdout, stderr, ...saved].join().match(/hush\d/g)).toBeNull();
});

test.each([
  ['/users/42/keys/a1b2?token=x', '/users/:id/keys/:id'],
  ['/v2/reset/jo@example.com', '/v2/reset/:id'],
])('with no route pattern, %s is recorded as %s', (path, masked) => {
  expect(maskPath(path)).toBe(masked);
});

test('a command is recorded without its secrets', () => {
  expect(maskCommand('A="b c" node s.js --password=p --db pg://u:p@localhost/d?ssl=k')).toBe(
    'A=… node s.js --password=… --db pg://…@localhost/d?…',
  );
});

test.each([
  [['sh', '-c', 'cd api && AUTH="Bearer hush" node s.js']],
  [['run', '--env=NAME=hush', '--env=OTHER=a hush']],
])('%j is too', (command) => {
  expect(maskCommand(command)).not.toContain('hush');
});

test('a header typed without quotes is refused, and its value is not echoed', async () => {
  const { code, stderr } = await looplab(
    'diagnose --path / --header Authorization: Bearer hush -- node s.js'.split(' '),
  );
  expect([code, stderr.includes('hush')]).toEqual([2, false]);
  expect(stderr).toContain('in quotes');
});
