import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { capicu, ROOT, scratch, start } from '../support/cli.js';
import {
  expectAsLocal,
  freePort,
  says,
  startRedis,
  startRun,
  startWorker,
  STICKY,
  STICKY_MATCH,
  until,
} from '../support/queue.js';

const MATCH = 'match pip-dump random --games 200';

function otherVersion() {
  const manifest = { ...JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')), version: '0.0.1' };
  const folder = scratch({ 'package.json': JSON.stringify(manifest) });
  cpSync(join(ROOT, 'dist'), join(folder, 'dist'), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  return join(folder, 'dist/src/cli/main.js');
}

test('a run says why no worker takes it, and goes on when one does', async () => {
  const { url } = await startRedis();
  const files = {
    'bot.mjs': `import { writeSync } from 'node:fs';
      writeSync(2, 'code was loaded');
      export default { name: 'first', create: () => ({ choose: (view) => view.move(0) }) };`,
  };
  const args = 'match monte-carlo:samples=2,rollout=(./bot.mjs) random --games 8';
  const run = startRun(args, url, scratch(files));
  await says(run, `No worker is connected. Start one with: capicu worker --queue ${url}`);
  const old = await startWorker(url, ['--allow-code'], { command: otherVersion() });
  await says(run, 'the workers are on 0.0.1');
  const wary = await startWorker(url);
  await says(run, 'no worker of its version allows code');
  await expectAsLocal(startRun(MATCH, url), MATCH);

  const willing = await startWorker(url, ['--allow-code']);
  await expectAsLocal(run, args, files);
  expect(willing.output.stderr).toContain('code was loaded');
  for (const { output } of [old, wary]) {
    expect(output.stderr).toContain('Refusing run');
    expect(output.stderr).not.toContain('code was loaded');
  }
});

test('a program is refused even when its chunk calls it a built-in strategy', async () => {
  const { url, client } = await startRedis();
  const trace = join(scratch(), 'ran');
  const run = startRun(MATCH, url);
  const wait = await until(async () => (await client.keys('*:wait'))[0]);
  const key = wait.replace(/wait$/, await client.lindex(wait, -1));
  const chunk = JSON.parse(await client.hget(key, 'data'));
  chunk.batch.fixtures[0].entrants[0].players[0].source.program = { command: `touch ${trace}`, folder: '.' };
  await client.hset(key, 'data', JSON.stringify(chunk));
  await startWorker(url);
  await says(run, 'allows code');
  expect(existsSync(trace)).toBe(false);
});

test('a program plays on a worker that allows code', async () => {
  const { url } = await startRedis();
  await startWorker(url, ['--allow-code']);
  const folder = scratch({
    bot: `#!${process.execPath}
      require('node:readline').createInterface(process.stdin).on('line', (line) => console.log(JSON.parse(line).moves[0].turn));`,
  });
  chmodSync(join(folder, 'bot'), 0o755);
  const args = `match exec:${join(folder, 'bot')} random --games 20`;
  await expectAsLocal(startRun(args, url), args);
});

test('a server that fills up fails the run, saying why', async () => {
  const { url, client } = await startRedis();
  const run = startRun(MATCH, url);
  await says(run, 'No worker');
  await client.config('SET', 'maxmemory', '1');
  expect(await run.done).toMatchObject({ status: 1, stderr: expect.stringContaining('refused: OOM') });
  expect(await client.keys('*')).toEqual([]);
});

test("a bot's fault fails its run, and the worker serves the next", async () => {
  const { url, client } = await startRedis();
  await startWorker(url, ['--allow-code']);
  const bot = `export default { name: 'bad', create: () => ({ choose() { throw new Error('no idea'); } }) };`;
  const { status, stderr } = await startRun('match ./bot.mjs random', url, scratch({ 'bot.mjs': bot })).done;
  expect(status).toBe(1);
  expect(stderr).toContain('no idea');
  expect(await client.keys('*')).toEqual([]);
  await expectAsLocal(startRun(MATCH, url), MATCH);
});

test('a user, a password, a database and TLS work, and the password is written nowhere', async () => {
  const folder = scratch();
  const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' });
  const port = await freePort();
  const { client } = await startRedis(
    [
      ...['--tls-port', String(port), '--tls-cert-file', cert, '--tls-key-file', key, '--tls-auth-clients', 'no'],
      ...['--requirepass', 'other', '--user', 'ana', 'on', '>hunter2/@', '~capicu:*', '+@all'],
    ],
    { password: 'other', db: 3 },
  );
  const url = `rediss://ana:hunter2%2F%40@127.0.0.1:${port}/3`;
  const untrusting = await startRun(MATCH, url).done;
  expect(untrusting).toMatchObject({ status: 1, stderr: expect.stringContaining('NODE_EXTRA_CA_CERTS') });

  const env = { ...process.env, NODE_EXTRA_CA_CERTS: cert };
  const stopped = startRun(MATCH, url, scratch(), env);
  const run = startRun(MATCH, url, scratch(), env);
  await Promise.all([stopped, run].map((each) => says(each, 'No worker')));
  expect(await client.hlen('capicu:runs')).toBe(2);
  stopped.child.kill('SIGINT');
  await stopped.done;
  const worker = await startWorker(`rediss://ana@127.0.0.1:${port}/3`, [], {
    env: { ...env, CAPICU_QUEUE_PASSWORD: 'hunter2/@' },
  });
  await expectAsLocal(run, MATCH);
  const written = [stopped, run].flatMap(({ cwd }) =>
    readdirSync(join(cwd, 'out')).map((name) => readFileSync(join(cwd, 'out', name), 'utf8')),
  );
  expect(JSON.stringify([untrusting, stopped.output, run.output, worker.output, written])).not.toContain('hunter2');
});

test('a server that cannot be used is a clear error, before anything is written', async () => {
  const { port } = await startRedis(['--requirepass', 'hunter2'], { password: 'hunter2' });
  const cases = [
    [`redis://:hunter2@127.0.0.1:${await freePort()}`, 1, 'ECONNREFUSED'],
    [`redis://:hunter22@127.0.0.1:${port}`, 1, 'Check the user and password'],
    [`redis://127.0.0.1:${port}`, 1, 'Check the user and password'],
    [`redis://:hunter2@127.0.0.1:${port}/99`, 1, 'Check the database number'],
    [`rediss://:hunter2@127.0.0.1:${port}`, 1, 'expects TLS'],
    [`redis://:hunter2#@127.0.0.1:${port}`, 2, 'must be a URL'],
  ];
  for (const [url, status, advice] of cases) {
    const run = startRun(MATCH, url);
    for (const ending of await Promise.all([run.done, capicu(['worker', '--queue', url])])) {
      expect(ending).toMatchObject({ status, stderr: expect.stringContaining(advice) });
      expect(ending.stderr).not.toMatch(/hunter2|\n\s+at /);
    }
    expect(existsSync(join(run.cwd, 'out'))).toBe(false);
  }
});

test('a program that uses the library with a queue ends by itself', async () => {
  const { url } = await startRedis();
  await startWorker(url);
  const script = `import { match } from 'capicu';
    console.log((await match({ entrants: ['random'], games: 100, queue: '${url}' })).games);`;
  const ending = await start(process.execPath, ['--input-type=module', '-e', script], ROOT).done;
  expect(ending).toMatchObject({ status: 0, stdout: '100\n', stderr: '' });
});

const PERMISSIONS = '~capicu:* +@read +@write +@scripting +@connection';

/** A server with a user, whose permissions `permit` sets to those in the manual and then `changes`. */
async function startConfined() {
  const { port, client } = await startRedis();
  const permit = (name, changes) =>
    client.acl('SETUSER', name, 'reset', 'on', '>hunter2', ...`${PERMISSIONS} ${changes}`.split(' '));
  return { client, permit, urlOf: (name) => `redis://${name}:hunter2@127.0.0.1:${port}/1` };
}

test('the permissions in the manual are enough, without INFO, and a missing one is named as such', async () => {
  expect(readFileSync(join(ROOT, 'docs/commands.md'), 'utf8')).toContain(PERMISSIONS);
  const { permit, urlOf } = await startConfined();
  await permit('ana', '-@dangerous');
  const worker = await startWorker(urlOf('ana'), ['--allow-code']);
  const run = startRun(STICKY_MATCH, urlOf('ana'), scratch(STICKY));
  await expectAsLocal(run, STICKY_MATCH, STICKY);
  expect(run.output.stderr + worker.output.stderr).not.toMatch(/info|NOPERM/i);

  const refusals = ['-eval', '-blpop', '-xadd', '-select', 'resetkeys ~other:*'].map(async (changes, user) => {
    await permit(`user${user}`, changes);
    const ending = await startRun(MATCH, urlOf(`user${user}`)).done;
    expect(ending, changes).toMatchObject({ status: 1, stderr: expect.stringContaining(PERMISSIONS) });
    expect(ending.stderr).not.toContain('TLS');
  });
  await Promise.all(refusals);
});

test('a worker that is refused says why, as does its run, and goes on when it is let in', async () => {
  const { client, permit, urlOf } = await startConfined();
  await Promise.all([permit('ana', '-info'), permit('ben', '-bzpopmin -rpoplpush')]);
  const worker = await startWorker(urlOf('ben'));
  const run = startRun(MATCH, urlOf('ana'));
  await Promise.all([worker, run].map((each) => says(each, 'lacks a permission')));

  await client.acl('SETUSER', 'ben', 'resetpass', '>changed');
  await client.client('KILL', 'USER', 'ben');
  await says(worker, 'Check the user and password');
  expect(worker.output.stderr).not.toContain('is back');
  await permit('ben', '-info');
  await expectAsLocal(run, MATCH);
  expect(worker.output.stderr.match(/WRONGPASS/g)).toHaveLength(1);
});

test('a run whose password has changed fails, saying so, and so says a worker that is still connected', async () => {
  const { url, client } = await startRedis();
  // Only a thread that waits for work opens a new connection, so two threads share one slow deal set.
  const worker = await startWorker(url, [], { threads: 2 });
  await client.config('SET', 'requirepass', 'hunter2');
  const run = startRun('match expert:budget=200000 random --games 2', url.replace('//', '//:hunter2@'));
  await says(worker, 'Check the user and password');
  await client.config('SET', 'requirepass', 'changed');
  await client.client('KILL', 'TYPE', 'normal');
  expect(await run.done).toMatchObject({ status: 1, stderr: expect.stringContaining('Check the user and password') });
});
