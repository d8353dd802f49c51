import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 200;
/** Leaves out editors' swap and backup files, and saved runs. */
const SOURCE = /^(?!runs\b|node_modules\b|\.).*\.([cm]?[jt]s|json|env)$/;

/** Changes whenever a source file is saved, added or removed. */
export async function fingerprint(dir: string): Promise<string> {
  const files = await readdir(dir, { recursive: true }).catch(() => []);
  const stamps = files
    .filter((file) => SOURCE.test(file))
    .map(async (file) => `${file} ${(await stat(join(dir, file)).catch(() => null))?.mtimeMs}`);
  return (await Promise.all(stamps)).sort().join('\n');
}

/** Polls, since fs.watch loses a file that an editor saves by renaming. A burst of saves counts as one. */
export async function nextSave(dir: string, since: string, signal: AbortSignal): Promise<void> {
  for (let last = since; ; ) {
    await sleep(POLL_MS, null, { signal });
    const current = await fingerprint(dir);
    if (current !== since && current === last) return;
    last = current;
  }
}
