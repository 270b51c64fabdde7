import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { expectAsLocal, says, startRedis, startRun, startWorker } from '../support/queue.js';

const bot = (move) => ({ 'bot.mjs': `export default { create: () => ({ choose: (view) => view.move(${move}) }) };` });

test('a worker whose bot plays otherwise is left out', async () => {
  const { url } = await startRedis();
  const [args, files] = ['match ./bot.mjs random --games 400 --per-game', bot('process.env.LEAN ? 1 : 0')];
  const odd = await startWorker(url, ['--allow-code'], { env: { ...process.env, LEAN: '1' } });
  const run = startRun(args, url, scratch(files));
  await Promise.all([says(odd, './bot.mjs plays differently here'), says(run, 'is left out: ./bot.mjs plays')]);
  await startWorker(url, ['--allow-code']);
  await expectAsLocal(run, args, files);
});

test("code that is over the server's limit stops the run, which names the limit", async () => {
  const { url } = await startRedis(['--client-query-buffer-limit', '1mb']);
  await startWorker(url, ['--allow-code']);
  const run = startRun('match ./bot.mjs random --games 2', url, scratch(bot(`'${'0'.repeat(3e6)}'.length % 2`)));
  expect(await run.done).toMatchObject({ status: 1, stderr: expect.stringContaining('client-query-buffer-limit') });
});

test.runIf(process.platform === 'linux')("a password in a worker's URL is not in the list of processes", async () => {
  const { port } = await startRedis(['--requirepass', 'sesame'], { password: 'sesame' });
  const { child } = await startWorker(`redis://:sesame@127.0.0.1:${port}`);
  const listed = readFileSync(`/proc/${child.pid}/cmdline`, 'utf8');
  expect(listed).toContain(`capicu worker --queue redis://127.0.0.1:${port}`);
  expect(listed).not.toContain('sesame');
});
