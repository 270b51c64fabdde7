import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { analyze, match } from '../../../dist/src/index.js';
import { capicu, COMMAND, ROOT, scratch, start, startCapicu } from '../../support/cli.js';

/** Slow to start, so that the threads are called for on any machine. It notes each process that plays it. */
const bot = (inChoose = '') => `
  import { appendFileSync } from 'node:fs';
  let calls = 0;
  export default { name: 'mine', create: () => ({ choose(view) {
    if (calls++ === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
    if (calls === 1) appendFileSync(new URL('threads', import.meta.url), 'x');
    ${inChoose};
    return view.best((move) => view.pips(move));
  } }) };`;

async function recorded(inChoose, games = 6) {
  const folder = scratch({ 'bot.js': bot(inChoose) });
  await match({ entrants: ['random', 'pip-dump'], games, record: 'all', report: false, out: join(folder, 'run') });
  const threads = () => (existsSync(join(folder, 'threads')) ? readFileSync(join(folder, 'threads')).length : 0);
  return { folder, file: join(folder, 'run/games.jsonl'), threads };
}

const ANALYZE = 'analyze run/games.jsonl --samples 32 --top 20';
const withoutProgress = (run) => ({ ...run, stderr: run.stderr.replace(/^.*games\/s.*\n/gm, '') });

async function sameOnThreads(words, folder) {
  const [one, three] = await Promise.all(
    [1, 3].map((count) => capicu(`${ANALYZE} ${words} --workers ${count}`, folder)),
  );
  expect(withoutProgress(three)).toEqual(withoutProgress(one));
  return one;
}

test('threads give the same result and progress, for a file of mixed rules and an unplayed game', async () => {
  const { folder, file, threads } = await recorded();
  const out = join(folder, 'fives');
  await match({ entrants: ['heuristic', 'random'], preset: 'fives', games: 2, record: 'all', report: false, out });
  appendFileSync(file, `{"rules": "block", "rounds": []}\n${readFileSync(join(out, 'games.jsonl'))}`);
  const on = async (workers) => {
    const progress = [];
    const onProgress = ({ games }) => progress.push(games);
    const result = await analyze({ file, with: join(folder, 'bot.js'), samples: 32, top: 20, workers, onProgress });
    expect(progress).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    return result;
  };
  const three = await on(3);
  expect(threads()).toBeGreaterThan(1);
  expect(await on(1)).toEqual(three);
});

test('a model gives the same bytes on threads', async () => {
  const { folder } = await recorded('', 2);
  const { stdout } = await sameOnThreads(`--csv --with ${join(ROOT, 'strategies/models/quinientos.json')}`, folder);
  expect(stdout).toContain('pip-dump');
});

test('the rounds of one game are shared out, but not a turn, and one worker starts one thread', async () => {
  const { folder, threads } = await recorded();
  for (const words of ['--round 2 --turn 2 --workers 2', '--round 2 --workers 2', '--workers 1']) {
    expect(await capicu(`${ANALYZE} --with ./bot.js --game 0 ${words}`, folder)).toMatchObject({ status: 0 });
  }
  expect(threads()).toBe(3);
  await sameOnThreads('--with ./bot.js --game 0', folder);
  expect(threads()).toBeGreaterThan(5);
});

test.each([
  ["throw new Error('oops')", { status: 1, stderr: expect.stringMatching(/game 0, round 3.*oops \(.*bot\.js:7\)/) }],
  ['process.exit(7)', { status: 1, stderr: expect.stringContaining('exited with status 7') }],
])('a policy that does %s shows the same on threads', async (act, expected) => {
  const { folder } = await recorded(`if (view.round === 3) ${act}`, 2);
  expect(await sameOnThreads('--with ./bot.js', folder)).toMatchObject(expected);
});

test('what a policy prints stays out of the result', async () => {
  const { folder } = await recorded("if (calls === 1) console.log('thinking')", 2);
  const { stdout, stderr } = await capicu(`${ANALYZE} --with ./bot.js --game 0 --round 1 --csv`, folder);
  expect(stdout).toMatch(/^entrant,/);
  expect(stderr).toContain('thinking');
});

test("from a pipe, a policy's failure comes before a later line's fault", async () => {
  const { folder, file } = await recorded("if (view.round === 3) throw new Error('oops')", 2);
  appendFileSync(file, 'not a record\n');
  const script = 'cat run/games.jsonl | "$0" "$1" analyze /dev/stdin --samples 32 --with ./bot.js --workers 16';
  expect((await start('sh', ['-c', script, process.execPath, COMMAND], folder).done).stderr).toContain('oops');
});

test('an abort and Ctrl-C each stop threads that hang', async () => {
  const hang = 'for (;;);';
  const [library, command] = [await recorded(hang), await recorded(hang)];
  const controller = new AbortController();
  const options = { file: library.file, with: join(library.folder, 'bot.js'), samples: 32, workers: 2 };
  const result = analyze({ ...options, signal: controller.signal });
  await vi.waitUntil(library.threads, 60_000);
  controller.abort();
  await expect(result).rejects.toMatchObject({ name: 'AbortError' });

  const { child, done } = startCapicu(`${ANALYZE} --with ./bot.js --workers 2`, command.folder);
  await vi.waitUntil(command.threads, 60_000);
  child.kill('SIGINT');
  expect(await done).toMatchObject({ signal: 'SIGINT', stdout: '' });
});
