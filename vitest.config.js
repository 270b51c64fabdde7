import { defineConfig } from 'vitest/config';

const SLOW = ['test/system/**/*.test.ts', 'test/**/*.slow.test.ts'];

// Tests import the build, which Node loads as it is. Through Vite it would load slowly and run at half speed.
const server = { deps: { external: [/\/dist\/(src|strategies|vendor)\//] } };

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores doubles the wait.
    maxWorkers: '100%',
    projects: [
      { test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: SLOW, server, testTimeout: 60_000 } },
      { test: { name: 'system', include: SLOW, server, testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
  },
});
