import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** The path of a generated file. It is written once and then reused, also by later processes. */
async function fixture(name: string, content: () => Buffer): Promise<string> {
  const dir = join(tmpdir(), `looplab-fixtures-${process.getuid?.() ?? 'user'}`);
  const path = join(dir, name);
  if (!existsSync(path)) {
    await mkdir(dir, { recursive: true, mode: 0o700 });
    await writeFileAtomic(path, content(), { fsync: false });
  }
  return path;
}

/** A log of JSON lines, 1 kB each. */
export function logFile(name: string, kilobytes: number): Promise<string> {
  const line = `${JSON.stringify({ level: 'info', message: 'request served '.repeat(66) }).padEnd(1023)}\n`;
  return fixture(`${name}-${kilobytes}kB.log`, () => Buffer.alloc(kilobytes * 1024, line));
}

/** A 4 kB page. */
export function pageFile(): Promise<string> {
  return fixture('page.html', () => Buffer.alloc(4096, '<p>A small page, often read</p>\n'));
}
