import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match } from '../../../dist/src/index.js';
import { scratch } from '../../support/cli.js';

const SLEEPER = `export default { create: () => ({ choose(view) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
  return view.move(0);
} }) };`;

async function thinkingOf(entrants) {
  const baseDir = scratch({ 'sleeper.mjs': SLEEPER });
  await match({ entrants, games: 2, workers: 1, out: 'run', report: false, baseDir });
  return JSON.parse(readFileSync(join(baseDir, 'run/run.json'), 'utf8')).timings.thinkingSeconds;
}

test("run.json gives each entrant's thinking time, outside the kernel", async () => {
  const { slow, random } = await thinkingOf(['slow=./sleeper.mjs', 'random']);
  expect(slow).toBeGreaterThan(0.05);
  expect(random).toBeLessThan(slow);
  expect(await thinkingOf(['greedy', 'random'])).toBeUndefined();
});
