import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { Redis } from 'ioredis';
import { COMMAND, newFolder, repeated, report, timedMatch } from './measure.js';

const SEARCH = { entrants: ['monte-carlo', 'pip-dump'], games: 8000 };
const CHUNKS = 5000;
const CHUNKS_A_CORE_SECOND = 10;
const WEIGHT_BYTES = 5e6;
const HEAVY_GAMES = 200_000;

/** A match of a strategy file that holds its weights. They are new each time, so that no worker has them yet. */
function heavyMatch() {
  const path = `${newFolder()}.mjs`;
  const weights = randomBytes((WEIGHT_BYTES * 3) / 4).toString('base64');
  writeFileSync(
    path,
    `const weights = Buffer.from('${weights}', 'base64');
    export default { name: 'heavy', create: () => ({
      choose: (view, random) => view.move(weights[random.int(weights.length)] % view.moveCount),
    }) };`,
  );
  return { entrants: [path, 'pip-dump'], games: HEAVY_GAMES };
}

async function bytesTakenIn(url) {
  const redis = new Redis(url);
  const stats = await redis.info('stats').finally(() => redis.disconnect());
  return Number(/total_net_input_bytes:(\d+)/.exec(stats)[1]);
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program, and waits until it prints `ready`. */
function started(children, program, args, ready) {
  const child = spawn(program, args);
  children.push(child);
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', () => reject(new Error(`${program} stopped`)));
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => text.includes(ready) && resolve());
  });
}

async function measure(url) {
  const remote = (options) => timedMatch({ ...options, queue: url, workers: undefined });
  const local = await timedMatch({ ...SEARCH, workers: 2 });
  const queued = await remote(SEARCH);
  // The games are played in other processes, so all the CPU time of this one is the coordinator's.
  const small = await remote({ entrants: ['pip-dump', 'random'], games: 2 * CHUNKS, chunkSets: 1 });
  const seconds = 2 / small.gamesPerSecond;
  const heavyLocal = await timedMatch({ ...heavyMatch(), workers: 2 });
  const before = await bytesTakenIn(url);
  const heavyQueued = await remote(heavyMatch());
  return {
    heavyShare: heavyLocal.seconds / heavyQueued.seconds,
    heavyMB: ((await bytesTakenIn(url)) - before) / 1e6,
    share: local.seconds / queued.seconds,
    ms: 1000 * seconds,
    cores: 1 / (seconds * CHUNKS_A_CORE_SECOND),
  };
}

export async function queue() {
  const children = [];
  const port = String(await freePort());
  const url = `redis://127.0.0.1:${port}`;
  const worker = [COMMAND, 'worker', '--queue', url, '--workers', '1', '--allow-code'];
  try {
    await started(children, 'redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''], 'Ready to accept');
    await Promise.all([1, 2].map(() => started(children, process.execPath, worker, 'Waiting for runs')));
    const figures = await repeated(() => measure(url));
    report('two one-thread workers against two threads, wall clock', figures.share, 'goal 0.9');
    report('  with a bot of 5 MB, over 200,000 games', figures.heavyShare, 'goal 0.8');
    report('  what Redis took in for that run, MB', figures.heavyMB);
    report("the coordinator's CPU a chunk, ms", figures.ms);
    report('  cores that it can feed, at ten chunks a second each', figures.cores);
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    console.log('  Skipped: install redis-server to measure the queue.');
  } finally {
    for (const child of children.reverse()) child.kill();
  }
}
