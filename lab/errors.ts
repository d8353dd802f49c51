export const EXIT = { done: 0, failed: 1, usage: 2, unmet: 3, interrupted: 130 } as const;

/** A failure that its message explains in full, so the command line prints no stack trace. */
export class LabError extends Error {
  readonly exitCode: number = EXIT.failed;
  /** More for the terminal, such as a target's stderr. It may hold secrets, so it never enters a record. */
  readonly detail: string;

  constructor(message: string, detail = '') {
    super(message);
    this.detail = detail;
  }
}

/** Bad usage or bad input. */
export class UsageError extends LabError {
  override readonly exitCode: number = EXIT.usage;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
