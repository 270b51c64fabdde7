import { join } from 'node:path';
import { expect, test } from 'vitest';
import { capicu, ROOT, scratch } from '../support/cli.js';
import { expectAsLocal, startRedis, startRun, startWorker } from '../support/queue.js';
import { resultsIn } from '../support/runs.js';

const FILES = { 'club.playbook': 'heavy = 0 times pips\nrepeat = 0 if open_partner_opened\n' };

test('with a queue, a worker that takes no code validates the same fit', async () => {
  const { url } = await startRedis();
  await startWorker(url);
  const args = 'tune ./club.playbook --against self --discover 1 --budget 2k --no-report';
  await expectAsLocal(startRun(args, url, scratch(FILES)), args, FILES);
});

test('a program is an opponent, with the same files on any threads', async () => {
  const folder = scratch(FILES);
  const program = join(ROOT, 'strategies/examples/heavy-python.mjs');
  const args = `tune ./club.playbook --against ${program} --budget 2k --rule target=20 --no-report`;
  for (const workers of [1, 2]) {
    expect(await capicu(`${args} --workers ${workers} --out ${workers}x`, folder)).toMatchObject({ status: 0 });
  }
  expect(resultsIn(folder, '2x')).toEqual(resultsIn(folder, '1x'));
});
