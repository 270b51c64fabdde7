import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const MAIN = resolve('dist/src/cli/main.js');
const cwd = mkdtempSync(join(tmpdir(), 'capicu-users-code-'));
const read = (name) => readFileSync(join(cwd, name), 'utf8');

function capicu(words, env = {}) {
  return new Promise<{ status; stdout; stderr }>((done) =>
    execFile(process.execPath, [MAIN, ...words], { cwd, env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

function write(name, text) {
  writeFileSync(join(cwd, name), text);
  return `./${name}`;
}

const FIRST = 'choose: (view) => view.move(0)';
const choosing = (body) => `export default { create: () => ({ choose(view) { ${body}; return view.move(0); } }) };`;
const program = (start) => `${start};
  require('readline').createInterface({ input: process.stdin }).on('line', (line) => console.log(JSON.parse(line).moves[0].turn));`;
const SHORT = ['--games', '4', '--workers', '1'];
const ASKING = {
  analyze: ['analyze', 'a/games.jsonl', '--game', '0', '--round', '1', '--samples', '32'],
  advise: ['advise', '--hand', '63 55 41 20 33 10 44', '--played', '6-6 6-5 pass', '--samples', '32'],
};

beforeAll(async () => {
  for (const out of ['a', 'b']) {
    await capicu(['match', 'random', 'pip-dump', '--games', '2', '--record', 'all', '--seed', out, '--out', out]);
  }
});
afterAll(() => rmSync(cwd, { recursive: true }));

describe.each(Object.entries(ASKING))('%s', (_, words) => {
  test.each([
    ['process.exit(0)', 'exited with status 0 in a playout'],
    ['for (;;);', 'took longer than the --move-timeout of 0.5 s in a playout'],
    ["process.kill(process.pid, 'SIGKILL'); for (;;);", 'was killed by SIGKILL'],
    ["throw new Error('oops')", 'failed in a playout: oops'],
    ['return Promise.reject(1)', 'a promise'],
  ])('names a bot that does %s', async (body, what) => {
    const bot = write('bad.mjs', choosing(body));
    const { status, stdout, stderr } = await capicu([...words, '--with', bot, '--move-timeout', '0.5']);
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^capicu: .*bad\.mjs /);
    expect(stderr).toContain(what);
  });

  test('names a program that exits, with its last words', async () => {
    const { status, stderr } = await capicu([...words, '--with', 'exec:echo lost $((6*7)) >&2; exit 3']);
    expect(status).toBe(1);
    expect(stderr).toMatch(/exited with status 3[^]*lost 42/);
  });

  test('gives a file the figures of the built-in that it wraps', async () => {
    const bot = write('same.mjs', "export { heuristic as default } from 'capicu/bots';");
    const figures = async (policy) => (await capicu([...words, '--with', policy])).stdout.match(/-?\d+\.\d+/g);
    const plain = await figures('heuristic');
    expect(plain.length).toBeGreaterThan(3);
    expect(await figures(bot)).toEqual(plain);
  });
});

test.each([
  ['async onRoundEnd', 1, `create: () => ({ ${FIRST}, async onRoundEnd() { throw new Error('x'); } })`],
  ['promise from onRoundEnd', 1, `create: () => Object.freeze({ ${FIRST}, onRoundEnd: () => Promise.reject(1) })`],
  ['async create', 1, `async create() { throw new Error('x'); }`],
  ['async choose', 1, `create: () => ({ async choose() { throw new Error('x'); } })`],
  ['async defaults', 2, `async defaults() { throw new Error('x'); }, create: () => ({ ${FIRST} })`],
])('a match refuses a bot with %s', async (hook, expected, body) => {
  const { status, stderr } = await capicu([
    'match',
    write('late.mjs', `export default { ${body} };`),
    'random',
    ...SHORT,
  ]);
  expect(status).toBe(expected);
  for (const part of ['late', 'a promise', hook.split(' ').at(-1)]) expect(stderr).toContain(part);
});

test('a match with a strategy file plays under node --watch', async () => {
  const words = ['--watch', MAIN, 'match', write('fine.mjs', choosing('')), 'random', ...SHORT];
  const watcher = spawn(process.execPath, words, { cwd });
  let output = '';
  await new Promise<void>((done) =>
    watcher.stdout.on('data', (text) => /(Completed|Failed) running/.test((output += text)) && done()),
  );
  watcher.kill();
  await once(watcher, 'exit');
  expect(output).toMatch(/%[^]*Completed running/);
});

test("neither a program nor a strategy file's process inherits the queue's password", async () => {
  const check = 'if (process.env.CAPICU_QUEUE_PASSWORD || !process.env.KEPT) process.exit(9)';
  const bots = [write('curious.mjs', choosing(check)), `exec:node ${write('curious.cjs', program(check))}`];
  for (const bot of bots) {
    const { status } = await capicu(['match', bot, 'random', ...SHORT], { CAPICU_QUEUE_PASSWORD: 'x', KEPT: '1' });
    expect(status).toBe(0);
  }
});

test.runIf(process.platform === 'linux')("run.json counts a program's CPU time", async () => {
  const busy = write('busy.cjs', program('while (process.cpuUsage().user < 400_000) JSON.stringify(process.versions)'));
  await capicu(['match', `exec:node ${busy}`, 'random', ...SHORT, '--out', 'busy']);
  expect(JSON.parse(read('busy/run.json')).timings.childCpuSeconds).toBeGreaterThan(0.38);
});

test('in files that were joined, each command picks one game', async () => {
  const both = write('both.jsonl', read('a/games.jsonl') + read('b/games.jsonl'));
  const { stdout } = await capicu(['analyze', both, '--samples', '32', '--top', '30']);
  const survey = await capicu(['analyze', both, '--samples', '32', '--top', '30', '--csv']);
  expect(stdout).toMatch(/\d #2/);
  for (const [index, out] of ['a', 'b'].entries()) {
    const nth = ['--nth', String(index + 1)];
    const command = new RegExp(`capicu (analyze \\S+ --game \\d ${nth.join(' ')} [^,\\n]*)`).exec(survey.stdout)![1];
    const alone = command.replace(both, `${out}/games.jsonl`).replace(/ --nth \d/, '');
    const [picked, meant] = await Promise.all([command, alone].map((line) => capicu(line.split(' '))));
    expect(picked.stdout.replace(/ #\d/, '')).toBe(meant.stdout);
    for (const name of ['replay', 'positions']) {
      const shown = await capicu([name, both, '--game', '1', ...nth]);
      expect(shown).toEqual(await capicu([name, `${out}/games.jsonl`, '--game', '1']));
    }
  }
  expect((await capicu(['replay', both, '--game', '1', '--nth', '3'])).stderr).toContain('at most 2');
  expect((await capicu(['replay', both, '--nth', '2'])).status).toBe(2);
});
