import { defineConfig } from 'vitest/config';
import unit from './vitest.config.js';

// These need programs besides Node, which .ci/install-tools installs.
export default defineConfig({
  test: {
    ...unit.test,
    include: ['test/integration/**/*.test.ts'],
    exclude: [],
    testTimeout: 90_000,
    hookTimeout: 90_000,
  },
});
