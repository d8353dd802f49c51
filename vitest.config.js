import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/integration/**', '**/node_modules/**'],
    globalSetup: 'test/build.js',
    // Tests that measure real processes would disturb each other.
    fileParallelism: false,
    isolate: false,
    testTimeout: 30_000,
  },
});
