import type { Profile } from '../../run/record.ts';
import { rounded } from '../histogram.ts';
import type { CodeFrame } from './code.ts';

/** Enough for any picture. Past it, time is charged to the deepest caller already known. */
const MAX_NODES = 5000;
const MAX_DEPTH = 120;

/** The stacks seen inside stalls, merged into a tree. */
export class FlameTree {
  readonly #nodes: Profile = [{ function: '(stalls)', file: '', line: null, parent: null, selfMs: 0 }];
  readonly #indexes = new Map<string, number>();

  /** `frames` has the innermost first. */
  add(frames: CodeFrame[], ms: number): void {
    let parent = 0;
    for (const { function: name, file, startLine } of frames.slice(-MAX_DEPTH).reverse()) {
      const key = `${parent} ${file} ${startLine} ${name}`;
      if (!this.#indexes.has(key)) {
        if (this.#nodes.length === MAX_NODES) break;
        this.#indexes.set(
          key,
          this.#nodes.push({ function: name, file, line: startLine || null, parent, selfMs: 0 }) - 1,
        );
      }
      parent = this.#indexes.get(key) as number;
    }
    this.#nodes[parent].selfMs += ms;
  }

  build(): Profile {
    return this.#nodes.length === 1 ? [] : this.#nodes.map((node) => ({ ...node, selfMs: rounded(node.selfMs) }));
  }
}
