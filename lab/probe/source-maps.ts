import { statSync } from 'node:fs';
import { findSourceMap } from 'node:module';
import { fileURLToPath } from 'node:url';
import { looksLikeUserFile } from './call-sites.ts';
import type { Send } from './protocol.ts';

/** Larger files are bundles. Reading their maps here would stall the loop, and the lab finds them on disk. */
const MAX_FILE_BYTES = 256 * 1024;

export type SendSourceMaps = (files: string[]) => void;

/** Sends, once for each file, the source map that a loader has registered with Node. */
export function sourceMapSender(send: Send): SendSourceMaps {
  const seen = new Set<string>();
  return (files) => {
    for (const file of files) {
      if (seen.has(file) || !looksLikeUserFile(file)) continue;
      seen.add(file);
      try {
        const path = file.startsWith('file:') ? fileURLToPath(file) : file;
        const map = statSync(path).size <= MAX_FILE_BYTES && findSourceMap(file)?.payload;
        if (map) send({ type: 'source-map', file, map });
      } catch {
        // Code from eval or vm names no file.
      }
    }
  };
}
