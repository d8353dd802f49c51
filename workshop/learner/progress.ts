import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, UsageError } from '../../lab/errors.ts';
import { saveFile } from '../../lab/run/store.ts';

const FILE = 'progress.json';
const FORMAT_VERSION = 1;
/** A finished workshop takes about 1 kB. */
const MAX_BYTES = 2 ** 20;

// Loose, so that exercises and fields which this version does not know are written back as they were.
const standing = z.looseObject({ passedAt: z.iso.datetime().nullable(), hintsSeen: z.int().min(0) });
const schema = z.looseObject({ formatVersion: z.literal(FORMAT_VERSION), exercises: z.record(z.string(), standing) });

export type Standing = z.infer<typeof standing>;
export type Progress = z.infer<typeof schema>;

export function standingOf({ exercises }: Progress, name: string): Standing {
  return exercises[name] ?? { passedAt: null, hintsSeen: 0 };
}

export async function readProgress(home: string): Promise<Progress> {
  const file = join(home, FILE);
  const damaged = (why: string): UsageError =>
    new UsageError(
      `${file} is damaged: ${why}.\nIt was left as it is. Mend it, or move it away to start the count again; your code is not in it.`,
    );
  const found = await stat(file).catch(() => null);
  if (!found) return { formatVersion: FORMAT_VERSION, exercises: {} };
  if (found.size > MAX_BYTES) throw damaged('it is larger than 1 MB');

  let data: { formatVersion?: unknown } | null;
  try {
    data = JSON.parse(new TextDecoder().decode(await readFile(file)));
  } catch (error) {
    throw damaged(error instanceof SyntaxError ? 'it is not complete JSON' : messageOf(error));
  }
  if (typeof data?.formatVersion === 'number' && data.formatVersion > FORMAT_VERSION) {
    throw new UsageError(
      `${file} has format ${data.formatVersion}, and this looplab reads up to ${FORMAT_VERSION}.\nIt was left as it is. Upgrade looplab.`,
    );
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw damaged([path.join('.'), message].filter(Boolean).join(': '));
}

/** Reads the file again first: a hint may have been taken in another terminal while a check ran. */
export async function recordProgress(home: string, name: string, change: Partial<Standing>): Promise<Progress> {
  const progress = await readProgress(home);
  progress.exercises[name] = { ...standingOf(progress, name), ...change };
  await saveFile(join(home, FILE), `${JSON.stringify(progress, null, 2)}\n`);
  return progress;
}
