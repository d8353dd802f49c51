import { mkdir, mkdtemp, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { LabError, messageOf, UsageError } from '../errors.ts';
import { FORMAT_VERSION, type RunRecord, recordSchema } from './record.ts';

export const RECORD_FILE = 'record.json';
/** A twenty-value sweep makes about a twentieth of this. */
const MAX_RECORD_BYTES = 400 * 2 ** 20;

/** Makes the run's own folder, which also shows before any load that results can be saved. */
export async function createRunFolder(outDir: string, name: string, startedAt: Date): Promise<string> {
  const stamp = startedAt
    .toISOString()
    .replace(/[-:]|\..*/g, '')
    .replace('T', '-');
  const slug = name.replace(/[^\w-]+/g, '-').slice(0, 40);
  try {
    await mkdir(outDir, { recursive: true });
    return await mkdtemp(join(outDir, `${stamp}-${slug}-`));
  } catch (error) {
    throw new UsageError(`Cannot write to ${outDir} (${messageOf(error)}). Choose another folder with --out.`);
  }
}

/** Writes a file whole or not at all. */
export async function saveFile(path: string, content: string): Promise<void> {
  try {
    await writeFileAtomic(path, content);
  } catch (error) {
    const why = (error as NodeJS.ErrnoException).code === 'ENOSPC' ? 'the disk is full' : messageOf(error);
    throw new LabError(`Cannot save ${path}: ${why}. What was saved before is intact.`);
  }
}

export function saveRecord(dir: string, record: RunRecord): Promise<void> {
  return saveFile(join(dir, RECORD_FILE), `${JSON.stringify(record)}\n`);
}

/** Reads a record, given its file or its run's folder. */
export async function readRecord(path: string): Promise<{ record: RunRecord; file: string }> {
  const refuse = (why: string): UsageError => new UsageError(`${path} ${why}`);
  const found = await stat(path).catch(() => null);
  if (!found) throw refuse('does not exist.');
  if (found.isDirectory()) return readRecord(join(path, RECORD_FILE));
  if (found.size > MAX_RECORD_BYTES) throw refuse('is larger than 400 MB, which no run record is.');

  const text = new TextDecoder().decode(await readFile(path));
  let data: { formatVersion?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    const ours = text.trim() === '' || /^\s*{\s*"formatVersion"/.test(text);
    throw refuse(
      ours ? 'is cut short or damaged: it is not complete JSON.' : 'is not a looplab run record: it is not JSON.',
    );
  }
  const version = data?.formatVersion;
  if (typeof version !== 'number') throw refuse('is not a looplab run record: it has no formatVersion.');
  if (version > FORMAT_VERSION)
    throw refuse(`has format ${version}, and this looplab reads up to ${FORMAT_VERSION}. Upgrade looplab.`);
  const parsed = recordSchema.safeParse(data);
  if (parsed.success) return { record: parsed.data, file: path };
  const [{ path: field, message }] = parsed.error.issues;
  throw refuse(`is not a valid looplab run record: ${field.join('.')}: ${message}`);
}
