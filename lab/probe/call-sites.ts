import type { RawFrame } from './protocol.ts';

export type CallSites = NodeJS.CallSite[];

const keepCallSites = (_: Error, sites: CallSites): CallSites => sites;

/** The stack below `skip`, unformatted: formatting is the costly part, and most stacks are never read. */
export function captureCallSites(skip: (...args: never[]) => unknown, depth: number): CallSites {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder: { stack?: unknown } = {};
  // Reflect.set does not throw where the service has frozen Error.
  Reflect.set(Error, 'prepareStackTrace', keepCallSites);
  Reflect.set(Error, 'stackTraceLimit', depth);
  Error.captureStackTrace(holder, skip);
  const { stack } = holder;
  Reflect.set(Error, 'prepareStackTrace', prepareStackTrace);
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  return Array.isArray(stack) ? stack : [];
}

/** A first guess, enough to choose which stack to keep. The lab decides after applying source maps. */
export function looksLikeUserFile(file: string | null | undefined): file is string {
  return !!file && !file.startsWith('node:') && !file.includes('node_modules') && file !== __filename;
}

function nameOf(site: NodeJS.CallSite): string {
  const name = site.getFunctionName() ?? site.getMethodName() ?? '';
  const owner = site.getFileName() || site.isToplevel() ? null : site.getTypeName();
  return owner && name ? `${owner}.${name}` : name;
}

export function toFrames(sites: CallSites): RawFrame[] {
  return sites
    .filter((site) => site.getFileName() !== __filename)
    .map((site) => ({
      function: nameOf(site),
      file: site.getFileName() ?? '',
      line: site.getLineNumber() ?? 0,
      column: (site.getColumnNumber() ?? 1) - 1,
      startLine: site.getEnclosingLineNumber() ?? 0,
      startColumn: (site.getEnclosingColumnNumber() ?? 1) - 1,
    }));
}
