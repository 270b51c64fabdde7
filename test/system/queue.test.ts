import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCsv, ROOT, scratch } from '../support/cli.js';
import {
  expectAsLocal,
  kill,
  says,
  startRedis,
  startRun,
  startStickingWorker,
  startWorker,
  STICKY,
  STICKY_MATCH,
  underWay,
  until,
} from '../support/queue.js';

const MATCH = 'match monte-carlo pip-dump --games 1200 --record 10 --per-game';

async function runWithStuckWorker(url) {
  const stuck = await startStickingWorker(url);
  const run = startRun(STICKY_MATCH, url, scratch(STICKY));
  await says(stuck, 'stuck');
  return { stuck, run };
}

test('workers serve every study, and identical runs at once, and no key is left', async () => {
  const { url, client } = await startRedis();
  await Promise.all([startWorker(url), startWorker(url)]);
  const studies = [
    MATCH,
    MATCH,
    'match pip-dump random --sprt 0,10',
    'tournament pip-dump random greedy --games 200',
    'variants pip-dump random --vary capicu-bonus=0,200 --games 200',
    'tune heuristic --against pip-dump --budget 4000',
  ];
  const runs = studies.map((args) => startRun(args, url));
  await Promise.all(runs.map((run) => run.done));
  expect(await client.keys('*')).toEqual([]);
  for (const [index, run] of runs.entries()) await expectAsLocal(run, studies[index]);
  expect(await client.keys('*')).toEqual([]);
});

test('a worker plays models without --allow-code', async () => {
  const { url } = await startRedis();
  await startWorker(url);
  const files = { 'model.json': readFileSync(join(ROOT, 'strategies/models/partnership.json')) };
  const match = 'match ./model.json learned --games 40 --per-game';
  await expectAsLocal(startRun(match, url, scratch(files)), match, files);
});

test("a killed worker's chunk is taken by another", async () => {
  const { url, client } = await startRedis();
  const { stuck, run } = await runWithStuckWorker(url);
  await startWorker(url, ['--allow-code']);
  await kill(stuck);
  await expectAsLocal(run, STICKY_MATCH, STICKY);
  expect(await client.keys('*')).toEqual([]);
});

test('an interrupted worker hands its chunk back before it exits', async () => {
  const { url, client } = await startRedis();
  const { stuck, run } = await runWithStuckWorker(url);
  expect(await client.keys('*:active')).toHaveLength(1);
  stuck.child.kill('SIGINT');
  expect((await stuck.done).status).toBe(130);
  expect(await client.keys('*:active')).toEqual([]);
  await startWorker(url, ['--allow-code']);
  await expectAsLocal(run, STICKY_MATCH, STICKY);
});

test('a chunk that is delivered twice counts once', async () => {
  const { url, client } = await startRedis();
  const run = startRun(MATCH, url);
  const wait = await until(async () => (await client.keys('*:wait'))[0]);
  await until(async () => (await client.llen(wait)) === 3);
  // The last of the run's first chunks is played first, and offered again as soon as it is done.
  const job = await client.lmove(wait, wait, 'LEFT', 'RIGHT');
  const key = wait.replace(/wait$/, job);
  const fields = await client.hgetall(key);
  run.child.kill('SIGSTOP');
  await client.persist(wait.replace(/wait$/, 'lease')); // on a busy machine, it could lapse before the worker starts
  await startWorker(url);
  await until(async () => !(await client.exists(key)));
  await client.multi().hset(key, fields).rpush(wait, job).exec();
  const answers = async () =>
    (await client.lrange(wait.replace(/wait$/, 'inbox'), 0, -1)).filter((text) => JSON.parse(text).job === job);
  await until(async () => (await answers()).length === 2);
  run.child.kill('SIGCONT');
  await expectAsLocal(run, MATCH);
  expect(await client.keys('*')).toEqual([]);
});

test('a run and its worker outlive a server that restarts empty', async () => {
  const redis = await startRedis();
  const worker = await startWorker(redis.url);
  const run = startRun(MATCH, redis.url);
  await underWay(run);
  await redis.stop();
  await Promise.all([says(run, 'cannot be reached'), says(worker, 'Lost the queue')]);
  await redis.restart();
  await expectAsLocal(run, MATCH);
  expect(await redis.client.keys('*')).toEqual([]);
});

test('a killed run is resumed, and what it left is removed', async () => {
  const { url, client } = await startRedis();
  await startWorker(url);
  const killed = startRun(MATCH, url);
  await underWay(killed);
  await kill(killed);
  expect(await client.keys('*')).not.toEqual([]);
  const resumed = startRun(`${MATCH} --resume`, url, killed.cwd);
  await resumed.done;
  expect(await client.keys('*')).toEqual([]);
  await expectAsLocal(resumed, MATCH);
});

test('a worker removes a killed run that nobody resumes', async () => {
  const { url, client } = await startRedis();
  await startWorker(url);
  const run = startRun(MATCH, url);
  await underWay(run);
  await kill(run);
  expect(await client.dbsize()).toBeGreaterThan(0);
  await until(async () => (await client.dbsize()) === 0);
});

test('an interrupted run leaves no key, and both sides can stop while the server is away', async () => {
  const redis = await startRedis();
  const worker = await startWorker(redis.url);
  const interrupt = async ({ child, done }) => {
    child.kill('SIGINT');
    const { status, stderr } = await done;
    expect(status, stderr).toBe(130);
  };
  const first = startRun(MATCH, redis.url);
  await underWay(first);
  await interrupt(first);
  expect(await redis.client.keys('*')).toEqual([]);

  const second = startRun(MATCH, redis.url);
  await underWay(second);
  await redis.stop();
  await Promise.all([second, worker].map(interrupt));
});

test('bonuses reach a worker that runs no code', async () => {
  const { url } = await startRedis();
  await startWorker(url);
  const files = { 'club.yaml': 'preset: jamaican\nbonus: double-out=1 on out if double\n' };
  const args = 'match pip-dump random --preset club.yaml --games 200 --record 5';
  const run = startRun(args, url, scratch(files));
  await expectAsLocal(run, args, files);
  expect(readCsv(run.cwd, 'out/summary.csv')[0].points_double_out).toBeGreaterThan(0);
});
