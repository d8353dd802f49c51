import { configDefaults, defineConfig } from 'vitest/config';

/** These assert on what real processes measure, so nothing runs beside them. */
const MEASURING = [
  'test/{diagnose,faults,load,probe}/*.test.ts',
  'test/**/{scenario,capacity,cheats,export,puzzles}.test.ts',
];

const project = (name, groupOrder, more) => ({
  test: { name, sequence: { groupOrder }, isolate: false, testTimeout: 30_000, ...more },
});

export default defineConfig({
  test: {
    globalSetup: 'test/build.js',
    projects: [
      project('measuring', 1, { include: MEASURING, fileParallelism: false }),
      project('rest', 2, {
        include: ['test/**/*.test.ts'],
        exclude: [...configDefaults.exclude, 'test/integration/**', ...MEASURING],
        maxWorkers: 2,
      }),
    ],
  },
});
