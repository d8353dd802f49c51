import { chromium } from 'playwright-core';
import { program } from './programs.ts';

/** A browser that can reach loopback and nothing else. */
export const launchChromium = () =>
  chromium.launch({
    executablePath: program('chromium'),
    args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
