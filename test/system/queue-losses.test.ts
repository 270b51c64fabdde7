import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { expectAsLocal, says, startRedis, startRun, startStickingWorker, startWorker } from '../support/queue.js';
import { STICKY, STICKY_MATCH, underWay, until } from '../support/queue.js';

const heavyBot = (bytes) => ({
  'bot.mjs': `const weights = '${randomBytes(bytes / 2).toString('hex')}';
    export default { name: 'heavy', create: () => ({
      choose: (view, random) => view.move(weights.charCodeAt(random.int(weights.length)) % view.moveCount),
    }) };`,
});
const HEAVY = heavyBot(1e6);
const HEAVY_MATCH = 'match ./bot.mjs random --games 400 --chunk-sets 2 --record 1 --per-game';

const statistic = async (client, name) => Number(new RegExp(`${name}:(\\d+)`).exec(await client.info('stats'))[1]);
const warningsIn = ({ output }) => output.stderr.match(/maxmemory-policy noeviction/g) ?? [];

test('code goes to the server once, and not at all for a worker that has it', async () => {
  const { url, client } = await startRedis();
  await startWorker(url, ['--allow-code']);
  const files = heavyBot(5e6);
  const args = 'match ./bot.mjs random --games 40 --chunk-sets 1';
  const bytesOfRun = async () => {
    await client.config('RESETSTAT');
    const run = startRun(args, url, scratch(files));
    await expectAsLocal(run, args, files);
    expect(warningsIn(run)).toEqual([]);
    expect(await client.keys('*')).toEqual([]);
    return statistic(client, 'total_net_input_bytes');
  };
  const [first, second] = [await bytesOfRun(), await bytesOfRun()];
  expect(first).toBeLessThan(10e6);
  expect(second).toBeLessThan(5e6);
});

test('damaged code is sent again, and a run that ends takes nothing from another with the same', async () => {
  const { url, client } = await startRedis();
  const stuck = await startStickingWorker(url);
  const ended = startRun(STICKY_MATCH, url, scratch(STICKY));
  await says(stuck, 'stuck');
  const [key] = await client.keys('*:bundles');
  const [digest] = await client.hkeys(key);
  const run = startRun(STICKY_MATCH, url, scratch(STICKY));
  const id = await until(async () => (await client.hkeys('capicu:runs')).find((each) => !key.includes(each)));
  await client.hset(`capicu:${id}:bundles`, digest, 'throw new Error("damaged")');
  for (const { child } of [ended, stuck]) child.kill('SIGINT');
  await Promise.all([ended.done, stuck.done]);
  await startWorker(url, ['--allow-code']);
  await expectAsLocal(run, STICKY_MATCH, STICKY);
  expect(await client.keys('*')).toEqual([]);
});

test('a run mends the loss of each of its keys, and warns once', async () => {
  const { url, client } = await startRedis();
  const stuck = await startStickingWorker(url);
  const args = `${STICKY_MATCH} --move-timeout 60`;
  const run = startRun(args, url, scratch(STICKY));
  await says(stuck, 'stuck');
  const [id] = await client.hkeys('capicu:runs');
  const key = (name) => `capicu:${id}:${name}`;
  const listed = async () => [
    ...(await client.lrange(key('wait'), 0, -1)),
    ...(await client.lrange(key('active'), 0, -1)),
  ];
  const jobs = (await listed()).sort();
  const isWhole = async () => {
    const [present, data] = await Promise.all([
      listed(),
      Promise.all(jobs.map((job) => client.hexists(key(job), 'data'))),
    ]);
    const others = await client.exists(key('meta'), key('lease'), 'capicu:runs');
    return String(present.sort()) === String(jobs) && data.every(Boolean) && others === 3;
  };
  for (const names of [['wait'], ['active'], jobs, ['events', 'meta', 'marker', 'id', 'inbox', 'bundles'], ['lease']]) {
    await client.del(names.map(key));
    await until(isWhole);
  }
  await client.del('capicu:runs');
  await until(isWhole);
  await client.flushall();
  await until(isWhole);
  await startWorker(url, ['--allow-code']);
  stuck.child.kill('SIGINT');
  await expectAsLocal(run, args, STICKY);
  expect(warningsIn(run)).toHaveLength(1);
  expect(await client.keys('*')).toEqual([]);
});

test('a run that is interrupted just after losing its lists leaves no job behind', async () => {
  const { url, client } = await startRedis();
  const run = startRun('match random', url);
  await says(run, 'No worker');
  await client.del(await client.keys('*:wait'));
  run.child.kill('SIGINT');
  await run.done;
  expect(await client.keys('*')).toEqual([]);
});

test.each(['allkeys-lru', 'allkeys-random'])('a full server that evicts by %s changes no result', async (policy) => {
  const { url, client } = await startRedis(['--maxmemory', '8mb', '--maxmemory-policy', policy]);
  const worker = await startWorker(url, ['--allow-code']);
  const run = startRun(HEAVY_MATCH, url, scratch(HEAVY));
  await underWay(run);
  for (let key = 0; key < 400; key++) {
    await client.set(`other:${key}`, Buffer.alloc(200_000));
    await sleep(2);
  }
  await expectAsLocal(run, HEAVY_MATCH, HEAVY);
  expect(await statistic(client, 'evicted_keys')).toBeGreaterThan(300);
  expect(warningsIn(run)).toHaveLength(1);
  expect(worker.output.stderr).not.toMatch(/evict/i);
  expect(await client.keys('capicu:*')).toEqual([]);
});

test('a server too small for the code fails the run, saying so', async () => {
  const { url } = await startRedis(['--maxmemory', '2mb', '--maxmemory-policy', 'allkeys-lru']);
  await startWorker(url, ['--allow-code']);
  const ending = await startRun(HEAVY_MATCH, url, scratch(HEAVY)).done;
  expect(ending).toMatchObject({ status: 1, stderr: expect.stringContaining('raise its maxmemory') });
});
