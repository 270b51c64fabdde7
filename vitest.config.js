import { defineConfig } from 'vitest/config';

const SLOW = ['test/system/**/*.test.ts', 'test/**/*.slow.test.ts'];

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores doubles the wait.
    maxWorkers: '100%',
    projects: [
      { test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: SLOW, testTimeout: 60_000 } },
      { test: { name: 'system', include: SLOW, testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
  },
});
