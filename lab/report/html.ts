import type { RunRecord } from '../run/record.ts';
import { findingSentence } from './finding.ts';

/** The saved report: one file that needs nothing else. */
export async function renderHtml(record: RunRecord): Promise<string> {
  const finding = findingSentence(record).replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<!doctype html><meta charset="utf-8"><title>looplab</title><h1>${finding}</h1>\n`;
}
