import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import {
  AnyMap,
  decodedMappings,
  LEAST_UPPER_BOUND,
  originalPositionFor,
  sourceContentFor,
  type TraceMap,
} from '@jridgewell/trace-mapping';
import convert from 'convert-source-map';
import {
  ANONYMOUS,
  type Code,
  type CodeFrame,
  type Owner,
  type Position,
  PROBE_FILE,
} from '../analysis/culprits/code.ts';

const PACKAGE = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/;

const pathOf = (file: string): string => (file.startsWith('file:') ? fileURLToPath(file) : file);

function cached<Value>(cache: Map<string, Value>, key: string, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

function readText(path: string): string | null {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch {
    return null;
  }
}

function mapOnDisk(path: string): TraceMap | null {
  const text = readText(path) ?? '';
  let mapPath = path;
  try {
    const found =
      convert.fromSource(text) ??
      convert.fromMapFileSource(text, (name) => {
        mapPath = resolve(dirname(path), decodeURI(name));
        return readText(mapPath) ?? '';
      });
    return found && new AnyMap(found.toObject(), pathToFileURL(mapPath).href);
  } catch {
    // Packages often ship a comment that points to a map they left out.
    return null;
  }
}

/** The target's code, read from disk and through source maps. */
export class Sources implements Code {
  readonly #root: string;
  readonly #probeFile: string;
  readonly #maps = new Map<string, TraceMap | null>();
  readonly #texts = new Map<string, () => string | null>();
  readonly #lines = new Map<string, string[]>();

  /** Files are shown relative to `root`, and what lies under it is the user's even if `root` is in a node_modules. */
  constructor(root: string, probeFile: string) {
    this.#root = root;
    this.#probeFile = probeFile;
  }

  addMap(file: string, map: object): void {
    const path = pathOf(file);
    this.#maps.set(path, new AnyMap(map as ConstructorParameters<typeof AnyMap>[0], pathToFileURL(path).href));
  }

  resolve({ function: rawName, file, line, column = 0, startLine, startColumn }: Position): CodeFrame {
    // A regular expression's frame is named after its pattern, which may be made from a request.
    const name = rawName.startsWith('RegExp: ') ? 'RegExp' : rawName || ANONYMOUS;
    const path = pathOf(file);
    const plain = { function: name, line: line || null, startLine: Math.max(startLine, 0) };
    if (!isAbsolute(path)) return { ...plain, file, owner: { kind: file.startsWith('node:') ? 'node' : 'builtin' } };
    if (path === this.#probeFile) return { ...plain, file: PROBE_FILE, owner: { kind: 'node' } };

    const map = this.#mapOf(path);
    const find = (at: { line: number; column: number }): ReturnType<typeof originalPositionFor> | null => {
      if (!map || at.line < 1 || at.column < 0) return null;
      const found = originalPositionFor(map, at);
      return found.source === null ? originalPositionFor(map, { ...at, bias: LEAST_UPPER_BOUND }) : found;
    };
    const start = find({ line: startLine, column: startColumn });
    const here = line ? find({ line, column }) : null;
    const source = (here ?? start)?.source;
    if (!map || !source) return { ...plain, ...this.#place(path, () => readText(path)) };

    const original = source.startsWith('file:') ? fileURLToPath(source) : source.replace(/^[\w-]+:\/\/[^/]*\//, '');
    const place = this.#place(resolve(this.#root, original), () => sourceContentFor(map, source) ?? readText(original));
    const first = start?.line ?? 0;
    return {
      ...place,
      function: this.#originalName(name, place.file, first),
      line: here?.line ?? null,
      startLine: first,
    };
  }

  resolveLine(file: string, line: number): number | null {
    const map = this.#mapOf(pathOf(file));
    if (!map) return line;
    const lines = new Set(
      decodedMappings(map)
        [line - 1]?.slice(0, 200)
        .map((segment) => segment[2]),
    );
    lines.delete(undefined);
    return lines.size === 1 ? ([...lines][0] as number) + 1 : null;
  }

  lines(file: string): string[] {
    return cached(
      this.#lines,
      file,
      () =>
        this.#texts
          .get(file)?.()
          ?.split(/\r\n|[\n\r]/) ?? [],
    );
  }

  #mapOf(path: string): TraceMap | null {
    // No line inside a library is ever blamed, so their maps are not worth reading.
    return cached(this.#maps, path, () => (PACKAGE.test(this.#shown(path)) ? null : mapOnDisk(path)));
  }

  #shown(path: string): string {
    const shown = relative(this.#root, path).replaceAll('\\', '/');
    // Beside an installed lab, "../fastify" is a library.
    return shown.startsWith('../') ? (/node_modules\/.*/.exec(path.replaceAll('\\', '/'))?.[0] ?? shown) : shown;
  }

  #place(path: string, read: () => string | null): { file: string; owner: Owner } {
    const file = this.#shown(path);
    const name = PACKAGE.exec(file)?.[1];
    if (!this.#texts.has(file)) this.#texts.set(file, read);
    return { file, owner: name ? { kind: 'library', name } : { kind: 'user' } };
  }

  /** Bundlers rename functions. The declaration in the original source has the name that its author knows. */
  #originalName(name: string, file: string, startLine: number): string {
    const declaration = this.lines(file)[startLine - 1] ?? '';
    if (declaration.split(/[^\w$]+/).includes(name)) return name;
    const declared =
      /function\*?\s+([\w$]+)|(?:const|let|var)\s+([\w$]+)[^=]*=\s*(?:async|function|\(|[\w$]+\s*=>)/.exec(declaration);
    return declared?.[1] ?? declared?.[2] ?? name;
  }
}
