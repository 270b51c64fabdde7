import { existsSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { capicu, scratch, startCapicu } from '../support/cli.js';
import { resultsIn, until } from '../support/runs.js';

// With PAUSE set it sleeps through each game, so that a run outlasts its kills on any machine. Its moves are the same.
const BOT = `export default {
  name: 'sleepy',
  params: { care: { default: 0.5, min: 0, max: 1 } },
  create({ care }) {
    if (process.env.PAUSE) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Number(process.env.PAUSE));
    return { choose: (view, random) => view.best((move) => (random.float() < care ? view.pips(move) : 0)) };
  },
};`;
const LOGS = '--record all --per-game --per-round --rule target=100';

function checkpointIn(out) {
  const path = join(out, 'checkpoint.json');
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}

/** Every other kill waits for new games to be saved. The rest fall anywhere, start-up included. */
async function killOnce(command, folder, kill, delay) {
  const out = join(folder, 'broken');
  const args = `${command} --out broken --resume --workers ${1 + (kill % 3 === 0)}`;
  const { child, done } = startCapicu(args, folder, { env: { ...process.env, PAUSE: '3' } });
  onTestFinished(() => void child.kill('SIGKILL'));
  const before = checkpointIn(out);
  const hasSaved = () => checkpointIn(out) !== before && checkpointIn(out).includes('tallies');
  if (kill % 2 === 1) await until(() => hasSaved() || child.exitCode !== null);
  await sleep(delay);
  child.kill('SIGKILL');
  const { signal, stderr } = await done;
  expect(signal, stderr).toBe('SIGKILL');
}

test.each([
  [20, 'match ./bot.mjs random --games 10k'],
  [4, 'match ./bot.mjs random --sprt 0,8'],
  [4, 'tournament ./bot.mjs random greedy --games 1500'],
  [4, 'variants ./bot.mjs random --vary capicu-bonus=0,200 --games 1000'],
  [6, 'variants ./bot.mjs random --vary capicu-bonus=0,200 --equal-length --games 1000'],
  [6, 'tune ./bot.mjs --against random --against greedy --budget 6000'],
])('after %i kills, %s equals an unbroken run', { timeout: 240_000 }, async (kills, study) => {
  const folder = scratch({ 'bot.mjs': BOT });
  const command = `${study} ${LOGS}`;
  const delays = fc.sample(fc.noBias(fc.integer({ min: 0, max: 900 })), { numRuns: kills, seed: 1 });
  for (const [kill, delay] of delays.entries()) await killOnce(command, folder, kill, delay);
  const resumed = await capicu(`${command} --out broken --resume`, folder);
  const whole = await capicu(`${command} --out whole`, folder);
  expect([resumed.status, whole.status]).toEqual([0, 0]);
  expect(resumed.stderr).toMatch(/Resumed with .* Played/);
  expect(resumed.stdout).toBe(whole.stdout);
  expect(resultsIn(folder, 'broken')).toEqual(resultsIn(folder, 'whole'));
});

/** Kills the run as soon as a file's name has come or gone so many times. */
async function killAt(command, folder, name, times) {
  const { child, done } = startCapicu(`${command} --out broken --resume`, folder);
  const watcher = watch(join(folder, 'broken'), (event, file) => {
    if (event === 'rename' && file === name && --times === 0) child.kill('SIGKILL');
  });
  const { signal, stderr } = await done.finally(() => watcher.close());
  expect(signal, `${name}: ${stderr}`).toBe('SIGKILL');
}

test('a tournament that is killed at each step of growing equals a whole one', { timeout: 240_000 }, async () => {
  const folder = scratch({ 'bot.mjs': BOT });
  const field = ['random', 'greedy', 'pip-dump', './bot.mjs', 'heuristic'];
  const sized = (entrants, games) => `tournament ${field.slice(0, entrants).join(' ')} --games ${games} ${LOGS}`;
  await capicu(`${sized(2, 600)} --out broken`, folder);
  await killAt(sized(3, 600), folder, 'games.jsonl.new', 1); // as the logs are renumbered
  await killAt(sized(3, 600), folder, 'checkpoint.json', 1); // as they are taken up
  await killAt(sized(3, 700), folder, 'games.jsonl', 1); // as they are moved
  await killOnce(sized(4, 700), folder, 1, 1500); // as a newcomer catches up
  await killAt(sized(5, 800), folder, 'games.csv.new', 3); // as the logs are sorted
  const resumed = await capicu(`${sized(5, 800)} --out broken --resume`, folder);
  const whole = await capicu(`${sized(5, 800)} --out whole`, folder);
  expect(resumed.stderr).toContain('Resumed with 8,000 games already played.');
  expect(resumed.stdout).toBe(whole.stdout);
  expect(resultsIn(folder, 'broken')).toEqual(resultsIn(folder, 'whole'));
});
