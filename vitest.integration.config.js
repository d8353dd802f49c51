import { defineConfig } from 'vitest/config';

// These need programs besides Node, which .ci/install-tools installs, or more time than `npm test` may take.
export default defineConfig({
  test: {
    include: ['test/integration/**/*.test.ts'],
    globalSetup: 'test/build.js',
    fileParallelism: false,
    isolate: false,
    testTimeout: 90_000,
    hookTimeout: 90_000,
  },
});
