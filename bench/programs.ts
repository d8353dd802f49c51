// The programs besides Node that the benchmarks and the integration tests run.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';

/** The path of a program on PATH. A missing one is an error: nothing is skipped. */
export function program(name: string): string {
  const path = (process.env.PATH ?? '')
    .split(delimiter)
    .map((dir) => join(dir, name))
    .find((candidate) => existsSync(candidate));
  if (path) return path;
  throw new Error(
    `This needs ${name}, which is not on PATH. Install it from its makers, or on Debian 12 run:\n` +
      '  export PATH="$(.ci/install-tools):$PATH"',
  );
}

/** A browser that can reach loopback and nothing else. */
export async function launchChromium(): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath: program('chromium'),
    args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}
