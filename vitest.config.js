import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

const SLOW = ['test/system/**/*.test.ts', 'test/**/*.slow.test.ts'];
const TESTS = join(import.meta.dirname, 'test');
const BULK = readdirSync(TESTS, { recursive: true })
  .filter((name) => name.endsWith('.test.ts') && readFileSync(join(TESTS, name), 'utf8').includes('/support/bulk.js'))
  .map((name) => `test/${name.replaceAll('\\', '/')}`);

// Tests import the build, which Node loads as it is. Through Vite it would load slowly and run at half speed.
const server = { deps: { external: [/\/dist\/(src|strategies|vendor)\//] } };

const unit = {
  name: 'unit',
  include: ['test/**/*.test.ts'],
  exclude: SLOW,
  // Files share a process, so the build is loaded once. A test that needs fresh modules belongs in a slow file.
  isolate: false,
  testTimeout: 60_000,
  server,
};

const system = {
  name: 'system',
  include: [...SLOW, ...BULK],
  provide: { allCases: true },
  testTimeout: 600_000,
  hookTimeout: 600_000,
  server,
};

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores doubles the wait.
    maxWorkers: '100%',
    projects: [{ test: unit }, { test: system }],
  },
});
