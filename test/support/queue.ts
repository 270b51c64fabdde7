import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect, onTestFinished, vi } from 'vitest';
import { capicu, COMMAND, scratch, start } from './cli.js';

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });
export const says = (program, text) => until(() => program.output.stderr.includes(text));

/** A bot that says when it is in a chunk, and never leaves it on a worker that is told to stick. */
export const STICKY = {
  'bot.mjs': `import { writeSync } from 'node:fs';
    export default { name: 'sticky', create: () => ({ choose(view) {
      if (process.env.STICK) {
        writeSync(2, 'stuck');
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      }
      return view.move(0);
    } }) };`,
};
export const STICKY_MATCH = 'match ./bot.mjs random --games 400 --per-game';

export const startStickingWorker = (url) => startWorker(url, ['--allow-code'], { env: { ...process.env, STICK: '1' } });

export async function kill({ child, done }) {
  child.kill('SIGKILL');
  await done;
}

/** Starts a program that does not outlive the test. */
export function launch(program, args, cwd, options) {
  const running = start(program, args, cwd, options);
  onTestFinished(() => kill(running));
  return running;
}

export async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A server of the test's own, which saves nothing, with a client to look inside it. */
export async function startRedis(settings = [], login = {}) {
  const port = await freePort();
  const boot = async () => {
    const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', ...settings];
    const server = launch('redis-server', args, scratch());
    await until(() => server.output.stdout.includes('Ready to accept connections'));
    return server;
  };
  let server = await boot();
  const client = new Redis({ host: '127.0.0.1', port, maxRetriesPerRequest: null, ...login }).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return {
    port,
    url: `redis://127.0.0.1:${port}`,
    client,
    stop: () => kill(server),
    restart: async () => (server = await boot()),
  };
}

export async function startWorker(url, flags = [], { command = COMMAND, env, threads = 1 } = {}) {
  const args = [command, 'worker', '--queue', url, '--workers', String(threads), ...flags];
  const worker = launch(process.execPath, args, scratch(), { env });
  await says(worker, 'Waiting for runs');
  return worker;
}

/** Starts a run that writes to `out` under `cwd`. */
export function startRun(args, url, cwd = scratch(), env) {
  const words = [COMMAND, ...args.split(' '), '--out', 'out', '--queue', url];
  return { ...launch(process.execPath, words, cwd, { env }), cwd };
}

/** Waits until a run with --record has committed a game. */
export function underWay({ cwd }) {
  const log = join(cwd, 'out/games.jsonl');
  return until(() => existsSync(log) && readFileSync(log).length > 0);
}

function resultsIn(cwd) {
  const names = readdirSync(join(cwd, 'out')).filter((name) => /\.(csv|jsonl)$/.test(name));
  expect(names).not.toEqual([]);
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(cwd, 'out', name), 'utf8')]));
}

const localResults = new Map();

/** Checks that a run succeeds, with the bytes that `args` gives on local threads. */
export async function expectAsLocal(run, args, files) {
  const { status, stderr } = await run.done;
  expect(status, stderr).toBe(0);
  if (!localResults.has(args)) {
    const cwd = scratch(files);
    await capicu(`${args} --out out`, cwd);
    localResults.set(args, resultsIn(cwd));
  }
  expect(resultsIn(run.cwd)).toEqual(localResults.get(args));
}
