import { Generators } from '../load/generator.ts';
import type { Target } from '../target/target.ts';
import { openWorkspace, type Workspace } from '../target/workspace.ts';

/** What trials share: the workspace, the generator threads, and the signal that interrupts them. */
export class Lab {
  readonly workspace: Workspace;
  readonly generators = new Generators();
  readonly signal: AbortSignal;
  #retiring: Promise<unknown> = Promise.resolve();

  static async open(signal: AbortSignal = new AbortController().signal): Promise<Lab> {
    return new Lab(await openWorkspace(), signal);
  }

  private constructor(workspace: Workspace, signal: AbortSignal) {
    this.workspace = workspace;
    this.signal = signal;
  }

  /** Stops a target in the background, so that one that is slow to shut down does not hold up the report. */
  retire(target: Target, graceMs?: number): void {
    this.#retiring = Promise.all([this.#retiring, target.stop(graceMs)]);
  }

  /** Resolves when no earlier target is left to disturb the next. */
  async quiet(): Promise<void> {
    await this.#retiring;
  }

  async close(): Promise<void> {
    await Promise.all([this.quiet(), this.generators.close()]);
    await this.workspace.close();
  }
}
