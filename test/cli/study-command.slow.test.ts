import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { capicu, scratch, startCapicu } from '../support/cli.js';

test('each run gets a new folder, and standard output depends only on the games', async () => {
  const folder = scratch();
  const first = await capicu('match pip-dump random --games 1k --workers 1', folder);
  const second = await capicu('Match pip-dump random --GAMES=1,000 --workers 2', folder);
  expect([first.status, second.status]).toEqual([0, 0]);
  expect(first.stdout).toContain('pip-dump');
  expect(second.stdout).toBe(first.stdout);
  expect(first.stderr).toContain('Played 1,000 games');
  const runs = readdirSync(join(folder, 'results'));
  expect(runs).toHaveLength(2);
  for (const run of runs) expect(first.stderr + second.stderr).toContain(join('results', run));
});

test('a strategy file that never finishes loading is reported', async () => {
  const folder = scratch({ 'stuck.mjs': 'await new Promise(() => {}); export default {};' });
  const { status, stderr } = await capicu('match ./stuck.mjs', folder);
  expect(status).toBe(1);
  expect(stderr).toContain('never settles');
});

test.each(['SIGINT', 'SIGTERM'])('%s prints the results so far, with status 130', async (signal) => {
  const { child, done } = startCapicu('match pip-dump random --games 1e9 --workers 1', scratch());
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stderr, 'data'); // the first line of progress
  child.kill(signal);
  const { status, stdout, stderr } = await done;
  expect(status).toBe(130);
  expect(stdout).toContain('pip-dump');
  expect(stderr).toContain('partial');
});
