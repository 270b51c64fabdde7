import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { expectAsLocal, kill, says, startRedis, startRun, startStickingWorker, startWorker } from '../support/queue.js';
import { STICKY, STICKY_MATCH } from '../support/queue.js';

/** A bot that says when it is in a chunk, and stays there for as long as the worker's variable `name` says. */
const lingering = (name) => ({
  'bot.mjs': `import { writeSync } from 'node:fs';
    let ms = Number(process.env.${name} ?? 0);
    export default { name: 'lingering', create: () => ({ choose(view) {
      if (ms) writeSync(2, 'in ${name}');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
      ms = 0;
      return view.move(0);
    } }) };`,
});

async function stick(url) {
  const worker = await startStickingWorker(url);
  await says(worker, 'stuck');
  return worker;
}

test('a bot that uses up the memory is named, and its worker serves the next run', async () => {
  const { url } = await startRedis();
  await startWorker(url, ['--allow-code']);
  const bot = `export default { name: 'hog', create: () => ({ choose() { const a = []; for (let i = 0; ; i++) a.push(i); } }) };`;
  const run = startRun('match hog=./bot.mjs random --games 2 --move-timeout 300', url, scratch({ 'bot.mjs': bot }));
  expect(await run.done).toMatchObject({ status: 1, stderr: expect.stringMatching(/hog .*memory/) });
  await expectAsLocal(startRun(STICKY_MATCH, url, scratch(STICKY)), STICKY_MATCH, STICKY);
});

test('a bot on which three workers die at once is named, and its run fails and can be resumed', async () => {
  const { url, client } = await startRedis();
  const args = 'match fatal=./bot.mjs random --games 40 --seed 7 --move-timeout 300';
  const run = startRun(args, url, scratch(STICKY));
  await Promise.all((await Promise.all([url, url, url].map(stick))).map(kill));
  const { status, stderr } = await run.done;
  expect(status).toBe(1);
  expect(stderr).toMatch(/3 workers on .* died or lost touch while playing fatal\./);
  expect(stderr).toMatch(/To reproduce it: capicu match fatal=.\/bot.mjs random --seed 7 --first-set \d --games 2\b/);
  expect(JSON.parse(readFileSync(join(run.cwd, 'out/run.json'), 'utf8')).status).toBe('failed');
  expect(await client.keys('*')).toEqual([]);
  await startWorker(url, ['--allow-code']);
  await expectAsLocal(startRun(`${args} --resume`, url, run.cwd), args, STICKY);
});

test('a chunk that loses three workers in turn fails its run, and not one that shared them', async () => {
  const { url } = await startRedis();
  const args = 'match ./bot.mjs random --games 2 --per-game --move-timeout 300';
  const innocent = startRun(args, url, scratch(lingering('INNOCENT')));
  const guilty = startRun(args, url, scratch(lingering('GUILTY')));
  await Promise.all([innocent, guilty].map((run) => says(run, 'No worker')));
  const lose = async (ms, names) => {
    const env = { ...process.env, GUILTY: 'Infinity', INNOCENT: String(ms) };
    const worker = await startWorker(url, ['--allow-code'], { env, threads: 2 });
    await Promise.all(names.map((name) => says(worker, `in ${name}`)));
    await kill(worker);
  };
  for (const dead of ['1 worker on', '2 workers on']) {
    await lose(Infinity, ['GUILTY', 'INNOCENT']);
    await Promise.all([innocent, guilty].map((run) => says(run, dead)));
  }
  await lose(2000, ['GUILTY']);
  expect(await guilty.done).toMatchObject({ status: 1, stderr: expect.stringContaining('3 workers on') });
  await startWorker(url, ['--allow-code']);
  await expectAsLocal(innocent, args, lingering('INNOCENT'));
});

test('workers that are interrupted, or only held up, do not count against a chunk', async () => {
  const { url } = await startRedis();
  const run = startRun(`${STICKY_MATCH} --move-timeout 300`, url, scratch(STICKY));
  // A run that has met no worker yet sends only three chunks.
  const gone = await stick(url);
  gone.child.kill('SIGINT');
  await gone.done;
  const [paused, killed, leaving] = await Promise.all([url, url, url].map(stick));
  paused.child.kill('SIGSTOP');
  leaving.child.kill('SIGINT');
  await kill(killed);
  await says(run, '2 workers on');
  paused.child.kill('SIGINT');
  paused.child.kill('SIGCONT');
  await paused.done;
  await kill(await stick(url));
  run.output.stderr = '';
  await says(run, '2 workers on');
  await startWorker(url, ['--allow-code']);
  await expectAsLocal(run, STICKY_MATCH, STICKY);
});
