import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ThreadPool } from '../../dist/src/node/threads/pool.js';
import { FIVES, resolveAll } from '../node/entrants/support.js';
import { capicu, scratch, startCapicu } from '../support/cli.js';
import { resultsIn, until } from '../support/runs.js';

const bot = ({ load = '', defaults = '', create = '', choose = '', roundEnd = '' }) => `
  import * as fs from 'node:fs';
  ${load};
  export default {
    defaults() { ${defaults}; },
    create() { ${create}; return { choose(view) { ${choose}; return view.move(0); }, onRoundEnd() { ${roundEnd}; } }; },
  };`;
const KILL = "process.kill(process.pid, 'SIGKILL')";
const MATCH = 'match random ./bot.mjs --games 4 --workers 1 --out run';

test.each([
  [{ choose: 'const a = []; for (let i = 0; ; i++) a.push(i)' }, /ran out of memory in game 0, round 1.*in choose/s],
  [{ choose: `if (view.round === 2) ${KILL}` }, /was killed by SIGKILL.* in game 0, round 2\.\s+It was in choose/],
  [{ create: "process.kill(process.pid, 'SIGSEGV')" }, /was killed by SIGSEGV in game 0\.\s+It was in create/],
  [{ roundEnd: "process.kill(process.pid, 'SIGABRT')" }, /was killed by SIGABRT in game 0.*in onRoundEnd/s],
  [{ choose: 'process.abort()' }, /threw an error in game 0.*process\.abort/s],
  [{ choose: "for (let text = 'x'; ; ) text += text" }, /threw an error in game 0.*Invalid string length/s],
  [{ choose: 'for (let i = 0, all = new Map(); ; i++) all.set(i, i)' }, /threw an error in game 0.*Map maximum size/s],
  [{ choose: 'new Float64Array(2 ** 50)' }, /threw an error in game 0/],
  [{ choose: '(function down() { down(); })()' }, /threw an error in game 0.*call stack/s],
])('a bot with %j fails the run by name', async (parts, message) => {
  const folder = scratch({ 'bot.mjs': bot(parts) });
  const { status, stderr } = await capicu(`${MATCH} --move-timeout 300`, folder);
  expect(stderr.split('capicu: ./bot.mjs ')[1], stderr).toMatch(message);
  expect(stderr).not.toMatch(/Fatal|stack trace/i);
  expect(status).toBe(1);
  expect(JSON.parse(readFileSync(join(folder, 'run/run.json'), 'utf8')).status).toBe('failed');
});

test.each([
  [{ load: 'for (;;);' }, 'took longer than the --move-timeout of 0.5 s as it loaded.'],
  [{ load: 'await null; for (;;);' }, 'took longer than the --move-timeout of 0.5 s as it loaded.'],
  [{ load: 'await new Promise(() => setInterval(() => {}, 9))' }, 'took longer than the --move-timeout of 0.5 s as'],
  [{ defaults: 'for (;;);' }, 'took longer than the --move-timeout of 0.5 s in its defaults function.'],
  [{ load: 'process.exit(0)' }, 'exited with status 0 as it loaded.'],
  [{ load: 'process.abort()' }, 'failed as it loaded: process.abort()'],
  [{ load: KILL }, 'was killed by SIGKILL, perhaps for want of memory, as it loaded.'],
])('a file with %j is named before anything is written', async (parts, message) => {
  const folder = scratch({ 'bot.mjs': bot(parts) });
  const { status, stderr } = await capicu(`${MATCH} --move-timeout 0.5`, folder);
  expect(stderr).toContain(`capicu: ./bot.mjs ${message}`);
  expect(status).toBe(1);
  expect(existsSync(join(folder, 'run'))).toBe(false);
});

test('a pool names a file that hangs as it loads or kills its process, and plays on', async () => {
  const folder = scratch({
    'hang.mjs': bot({ load: "if (process.argv[1].includes('piscina')) for (;;);" }),
    'kill.mjs': bot({ choose: KILL }),
    'sound.mjs': bot({}),
  });
  const pool = new ThreadPool(1);
  onTestFinished(() => pool.close());
  async function play(file, moveTimeout = 60) {
    const { entrants, bundles } = await resolveAll(['random', file], folder, FIVES);
    const batch = { seed: '1', fixtures: [{ rules: FIVES, entrants }], firstSet: 0, sets: 9 };
    return pool.play({ batch, from: 3, sets: 1, bundles, moveTimeout });
  }
  expect((await play('./hang.mjs', 0.2)).fault.what).toMatch(/hang\.mjs took longer .* as it loaded/);
  expect((await play('./kill.mjs')).fault).toMatchObject({ dealSet: 3, game: 6, entrant: 1 });
  expect((await play('./sound.mjs')).tallies).toHaveLength(1);
});

// The first seat of all waits to be killed, if it is asked to.
const WAITS = bot({
  create:
    "if (fs.existsSync('wait')) for (fs.writeFileSync('wait', `${process.pid}`), fs.renameSync('wait', 'pid'); ; );",
});

async function startWaiting() {
  const folder = scratch({ 'bot.mjs': WAITS, wait: '' });
  const run = startCapicu(MATCH, folder);
  await until(() => existsSync(join(folder, 'pid')));
  return { ...run, folder, player: Number(readFileSync(join(folder, 'pid'), 'utf8')) };
}

async function unbroken() {
  const folder = scratch({ 'bot.mjs': WAITS });
  await capicu(MATCH, folder);
  return resultsIn(folder, 'run');
}

test('a playing process that is killed from outside costs no game, and blames nobody', async () => {
  const { folder, player, done } = await startWaiting();
  process.kill(player, 'SIGKILL');
  const { status, stderr } = await done;
  expect(status, stderr).toBe(0);
  expect(stderr).toContain('played again');
  expect(resultsIn(folder, 'run')).toEqual(await unbroken());
});

test('a run that is killed takes its playing process with it, and resumes to the same bytes', async () => {
  const { folder, player, child, done } = await startWaiting();
  child.kill('SIGKILL');
  // The playing process shares the run's output, which closes only once both have gone.
  await done;
  await vi.waitFor(() => expect(() => process.kill(player, 0)).toThrow(), 10_000);
  const { status, stderr } = await capicu(`${MATCH} --resume`, folder);
  expect(status, stderr).toBe(0);
  expect(resultsIn(folder, 'run')).toEqual(await unbroken());
});
