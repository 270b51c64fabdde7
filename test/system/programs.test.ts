import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writtenRules } from '../../dist/src/core/rules/rules.js';
import { ThreadPool } from '../../dist/src/node/threads/pool.js';
import { FIVES, project, resolveAll } from '../node/entrants/support.js';
import { capicu, ROOT, startCapicu } from '../support/cli.js';

const QUICK = ['--preset', 'fives', '--workers', '1', '--out', 'run'];
const PATIENTLY = { timeout: 30_000 };

/** A program that starts a grandchild, notes both in `pids`, and runs `third` before its third answer. */
function python(third = 'pass') {
  return `import json, os, subprocess, sys, time
print(os.getpid(), subprocess.Popen(['sleep', '600'], stdout=-3, stderr=-3).pid, file=open('pids', 'a'), flush=True)
for count, line in enumerate(sys.stdin):
    turn = json.loads(line)['moves'][0]['turn']
    if count == 2:
        print('last words', file=sys.stderr, flush=True)
        open('third', 'w')
        ${third}
    print(turn, flush=True)
`;
}

const script = (bot) => `export default { create() { ${bot} } };`;
const choosing = (code) => script(`return { choose(view) { ${code}; return view.move(0); } };`);
const read = (...path) => readFileSync(join(...path), 'utf8');
const pids = (folder) => read(folder, 'pids').match(/\d+/g) ?? [];
const untilThird = (folder) => vi.waitUntil(() => existsSync(join(folder, 'third')), PATIENTLY);

function survivors(folder) {
  const noted = pids(folder);
  return execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([pid, state]) => noted.includes(pid) && !state.startsWith('Z'));
}

function withExamples(files = {}) {
  const folder = project(files);
  cpSync(join(ROOT, 'strategies/examples'), join(folder, 'bots'), { recursive: true });
  return folder;
}

test.each([
  ['quinientos', 'exec:python3 bots/heavy.py', './bots/heavy.mjs'],
  ['five-up', './bots/heavy-python.mjs:greed=0.3', './bots/heavy.mjs:greed=0.3'],
])('in %s, %s plays the same games as its JavaScript twin', async (preset, program, twin) => {
  const folder = withExamples();
  for (const [out, bot, workers] of [
    ['a', program, '2'],
    ['b', twin, '1'],
  ]) {
    const options = `--preset ${preset} --games 20 --record all --workers ${workers} --out ${out}`.split(' ');
    const { status, stderr } = await capicu(['match', `bot=${bot}`, 'random', ...options], folder);
    expect(status, stderr).toBe(0);
  }
  expect(read(folder, 'a/games.jsonl').trim().split('\n')).toHaveLength(20);
  expect(read(folder, 'a/games.jsonl')).toBe(read(folder, 'b/games.jsonl'));
});

test('a program reads the protocol, and may answer with CRLF and halves reversed', async () => {
  const folder = project({
    'bot.py': `import json, re, sys
for line in sys.stdin:
    open('seat%d' % json.loads(line)['seat'], 'a').write(line)
    print(re.sub(r'(\\d)-(\\d)', r'\\2-\\1', json.loads(line)['moves'][0]['turn']), end='\\r\\n', flush=True)
open('ended', 'a').write('.')`,
  });
  const { status, stderr } = await capicu(['match', 'exec:python3 bot.py', '--games', '5', ...QUICK], folder);
  expect(status, stderr).toBe(0);
  const lines = read(folder, 'seat1').trim().split('\n').map(JSON.parse);
  expect(Object.keys(lines[0]).join(' ')).toBe(
    'protocol newGame rules params randomSeed seat round scores hand handSizes boneyardSize ends lacks history moves game side count lastRound lastGame',
  );
  expect(lines[0]).toMatchObject({ protocol: 1, newGame: true, rules: writtenRules(FIVES), seat: 1, round: 1 });
  expect(lines.filter(({ newGame }) => newGame)).toHaveLength(5);
  expect(read(folder, 'ended')).toBe('..');
});

test('a tune keeps one process a seat, runs each command in its own folder, and writes a usable best.json', async () => {
  const folder = withExamples({
    'study/bot.py': python(),
    'study/wrap.mjs': "export default { params: { a: { default: 1, min: 0, max: 2 } }, exec: 'python3 bot.py' };",
    'study/tune.yaml': 'command: tune\nentrants: [./wrap.mjs]\nbudget: 1000\nrules: {target: 20}',
  });
  const tuned = await capicu(['run', 'study/tune.yaml', '--against', 'exec:python3 bots/heavy.py', ...QUICK], folder);
  expect(tuned.status, tuned.stderr).toBe(0);
  expect(pids(join(folder, 'study'))).toHaveLength(4);
  expect(survivors(join(folder, 'study'))).toEqual([]);
  const used = await capicu('match run/best.json random --games 2 --workers 1', folder);
  expect(used.status, used.stderr).toBe(0);
});

test('programs do not pile up over a tournament', async () => {
  const folder = project({
    'bot.py': `import json, os, sys
open('live%d' % os.getpid(), 'w')
print(sum(name.startswith('live') for name in os.listdir()), file=open('counts', 'a'), flush=True)
for line in sys.stdin: print(json.loads(line)['moves'][0]['turn'], flush=True)
os.remove('live%d' % os.getpid())`,
  });
  const bots = Array.from({ length: 13 }, (_, index) => `exec:python3 bot.py ${index}`);
  const { status, stderr } = await capicu(
    ['tournament', 'random', ...bots, '--gauntlet', '--games=2', ...QUICK],
    folder,
  );
  expect(status, stderr).toBe(0);
  const counts = read(folder, 'counts').trim().split('\n').map(Number);
  expect(counts).toHaveLength(26);
  expect(Math.max(...counts)).toBeLessThan(20);
});

test.each([
  ['time.sleep(600)', 'took longer than the --move-timeout of 2 s'],
  ['sys.exit(3)', 'exited with status 3'],
  ['os.kill(os.getpid(), 9)', '(was killed by SIGKILL|exited with status 137)'],
  ["turn = 'hello'", 'answered "hello", not a legal move,'],
  ["sys.stdout.write(turn + '\\nmore\\n'); sys.stdout.flush(); continue", 'wrote an extra line, "more",'],
  ["while True: sys.stdout.write('x' * 999)", 'flooded its output, .*'],
  ["while True: print('last words' * 99, file=sys.stderr)", 'flooded its error output'],
])('a program that runs %s fails the run, and leaves nothing', async (code, what) => {
  const folder = project({ 'bot.py': python(code) });
  const args = ['match', 'random', 'bad=exec:python3 bot.py', '--move-timeout', '2', ...QUICK];
  const { status, stderr } = await capicu(args, folder);
  expect(stderr).toMatch(new RegExp(`bad ${what} in game 0, round \\d`));
  expect(stderr).toMatch(/error output ended:.*last words.*To reproduce it: capicu match random 'bad=exec:python3/s);
  expect(status).toBe(1);
  expect(survivors(folder)).toEqual([]);
});

test.each([
  [choosing("console.error('a'); console.error('b'); for (;;);"), /took longer.* game 0, round 1.*ended:\s+a\s+b/s],
  [choosing("for (;;) view.playouts({ samples: 1, policy: 'greedy' }, arguments[1])"), /took longer/],
  [script('for (;;);'), /took longer.* game 0\.\s+It was in create/],
  [script('return { choose: (view) => view.move(0), onRoundEnd() { for (;;); } };'), /took longer.*in onRoundEnd/s],
  [choosing('if (view.round === 2) process.exit(0)'), /exited with status 0 in game 0, round 2/],
  [choosing("for (;;) console.log('x'.repeat(999))"), /flooded its output in game 0/],
])('the strategy file %s fails the run, and takes the programs with it', async (source, message) => {
  const folder = project({ 'bad.mjs': source, 'bot.py': python(), pids: '' });
  const args = ['match', 'exec:python3 bot.py', './bad.mjs', '--move-timeout', '1', ...QUICK];
  const { status, stderr } = await capicu(args, folder);
  expect(stderr.split('capicu: ./bad.mjs ')[1], stderr).toMatch(message);
  expect(status).toBe(1);
  expect(survivors(folder)).toEqual([]);
});

test('a strategy file that runs out of memory is named', async () => {
  const folder = project({ 'bad.mjs': choosing('for (const all = []; ; ) all.push(new Array(1e4).fill(1))') });
  const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=100' };
  const { status, stderr } = await startCapicu(['match', 'random', './bad.mjs', ...QUICK], folder, { env }).done;
  expect(stderr).toContain('./bad.mjs ran out of memory in game 0');
  expect(status).toBe(1);
});

test.each(['SIGINT', 'SIGKILL'])('%s during a hang leaves no process', async (signal) => {
  const folder = project({ 'bot.py': python('time.sleep(600)') });
  const { child, done } = startCapicu(['match', 'exec:python3 bot.py', 'random', ...QUICK], folder);
  await untilThird(folder);
  expect(survivors(folder)).toHaveLength(2);
  child.kill(signal);
  expect(await done).toMatchObject(signal === 'SIGINT' ? { status: 130 } : { signal });
  await vi.waitFor(() => expect(survivors(folder)).toEqual([]), PATIENTLY);
});

test('neither slow moves nor a suspension time out', async () => {
  const folder = project({
    'bot.py': python('time.sleep(0.5)'),
    'slow.mjs': choosing('Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150)'),
  });
  const args = ['match', 'exec:python3 bot.py', './slow.mjs', '--games=2', '--move-timeout=1.5', ...QUICK];
  const { child, done } = startCapicu(args, folder);
  await untilThird(folder);
  child.kill('SIGSTOP');
  await sleep(3000);
  child.kill('SIGCONT');
  const { status, stderr } = await done;
  expect(status, stderr).toBe(0);
});

test('a pool returns faults and plays on, and closes during a hang', async () => {
  const folder = project({
    'hang.mjs': choosing('for (;;);'),
    'exit.mjs': choosing('process.exit(4)'),
    'bot.py': python('time.sleep(600)'),
  });
  const pool = new ThreadPool(1);
  onTestFinished(() => pool.close());
  async function play(bot, moveTimeout = 600) {
    const { entrants, bundles } = await resolveAll(['random', bot], folder, FIVES);
    const batch = { seed: '1', fixtures: [{ rules: FIVES, entrants }], firstSet: 0, sets: 9 };
    return pool.play({ batch, from: 3, sets: 1, bundles, moveTimeout });
  }
  const [hung, dead] = await Promise.all([play('./hang.mjs', 0.5), play('./exit.mjs')]);
  expect(hung.fault).toMatchObject({ dealSet: 3, game: 6, entrant: 1, what: expect.stringContaining('longer') });
  expect(dead.fault).toMatchObject({ game: 6, entrant: 1, what: 'exited with status 4' });
  expect((await play('greedy')).tallies).toHaveLength(1);

  const cut = play('exec:python3 bot.py').catch((error) => error.message);
  await untilThird(folder);
  await pool.close();
  expect(await cut).toContain('threads were stopped');
  expect(survivors(folder)).toEqual([]);
});
