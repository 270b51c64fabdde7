import { expect, test } from 'vitest';
import { playSets } from '../../../dist/src/core/chunks/play-sets.js';
import { Tally } from '../../../dist/src/core/chunks/tally.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { worthFixtures } from '../../../dist/src/core/worth/lines.js';
import { worthRows } from '../../../dist/src/core/worth/rows.js';

const rules = resolveRules({ target: 1 });
const idle = Array.from({ length: 20 }, (_, line) => ({ name: `idle-${line}`, weight: 1 }));

/** Each idle line stirs the choice, which stays as random as it was. `skill` and `folly` are real. */
function strategyOf({ params }) {
  const stir = 1 + idle.findIndex(({ name }) => params[name] === 0);
  const sign = (params.skill ?? 0) - (params.folly ?? 0);
  const choose = (view, random) =>
    sign ? view.best((move) => sign * view.playableAfter(move)) : view.move(shuffled(view, random));
  const shuffled = (view, random) => {
    for (let skipped = 0; skipped < stir; skipped++) random.int(2);
    return random.int(view.moveCount);
  };
  return { create: () => ({ choose }) };
}

function rowsOf(lines, seed, sets, sample) {
  const params = Object.fromEntries(lines.map(({ name, weight }) => [name, weight]));
  const entrants = [params, {}].map((each) => ({ label: 'bot', players: [{ params: each }] }));
  const fixtures = worthFixtures({ rules, entrants }, lines, String);
  const strategies = fixtures.map((fixture) => fixture.entrants.map(({ players }) => players.map(strategyOf)));
  const played = playSets({ batch: { seed, fixtures }, from: 0, sets }, strategies);
  const tallies = fixtures.map((fixture) => new Tally(fixture));
  tallies.forEach((tally, place) => tally.add(played.tallies[place]));
  return worthRows(lines, tallies, sample, String);
}

test('of 20 lines that change moves and are worth nothing, none is a finding in 19 runs of 20', () => {
  const runs = Array.from({ length: 300 }, (_, seed) => rowsOf(idle, String(seed), 150));
  expect(runs.flat().filter(({ finding }) => finding === 'changed no game')).toEqual([]);
  const wrong = runs.filter((rows) => rows.some(({ finding }) => finding !== 'unclear')).length;
  expect(wrong).toBeLessThanOrEqual(15);
});

test.each([
  ['skill', 'helps'],
  ['folly', 'hurts'],
])('a planted %s is found among them', (name, finding) => {
  const rows = rowsOf([{ name, weight: 1 }, ...idle], '1', 4000);
  expect(rows.map((row) => row.finding)).toEqual([finding, ...idle.map(() => 'changed no game')]);
});

test('a line that the sample missed is called never only if it changed no game', () => {
  const none = { sets: 10n, x: 0n, y: 100n, xx: 0n, xy: 0n, yy: 1000n };
  const missed = { applies: none, changes: none };
  const rows = rowsOf([idle[0], { name: 'unread', weight: 1 }], '1', 100, [missed, missed]);
  expect(rows.map(({ finding }) => finding)).toEqual(['unclear', 'never applied']);
});
