import { expect, test } from 'vitest';
import { strategyByName } from '../../../dist/src/core/bots/by-name.js';
import { collectWarnings } from '../../../dist/src/core/bots/warnings.js';
import { BATCHES } from '../../../dist/src/core/game/appraise.js';
import { meanOf } from '../../../dist/src/core/game/trial.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { solve } from '../../../dist/src/core/search/solver.js';
import { newGame, position } from '../../../dist/src/game.js';
import { positions, streamOf, viewOf } from '../search/positions.js';

const OPEN = { preset: 'block', 'hand-size': 14 };

const movesOf = (round) => [...round.moves.subarray(0, round.moveCount)];
const choice = (name, round) =>
  strategyByName(name, round.setup.rules).create({}, round.setup.rules).choose(viewOf(round), streamOf(1));

test('with nothing hidden, it plays perfectly where expert slips, and needs no model', () => {
  const warnings = collectWarnings();
  let slips = 0;
  for (const round of positions(resolveRules(OPEN), 1, 6)) {
    if (round.moveCount < 2 || round.tilesLaid < 10) continue;
    const margins = solve(round, 1e7);
    const loss = (name) => Math.max(...margins) - margins[movesOf(round).indexOf(choice(name, round))];
    expect(loss('master')).toBe(0);
    slips += +(loss('expert') > 0);
  }
  expect(slips).toBeGreaterThan(0);
  expect([...warnings]).toEqual([expect.stringContaining('master plays without a model')]);
});

/** Whether the move ends the game in its side's favour, in each of many worlds. */
function winsOutright(view, move, target) {
  const random = streamOf(3);
  for (let sample = 0; sample < 50; sample++) {
    const world = view.sample(random);
    const before = view.scores[view.side] - world.points(view.side);
    world.play(move);
    if (!world.over || before + world.points(view.side) < target) return false;
  }
  return true;
}

test('it takes a sure win, however far it trusts its model', () => {
  const rules = { preset: 'fives', target: 40 };
  let offered = 0;
  for (let dealSet = 0; dealSet < 150; dealSet++) {
    const game = newGame({ rules, seed: 'sure', dealSet });
    for (; !game.over; game.play(game.ask('pip-dump'))) {
      const view = game.view();
      const moves = Array.from({ length: view.moveCount }, (_, index) => view.move(index));
      const sure = moves.filter((move) => winsOutright(view, move, rules.target)).map((move) => view.notation(move));
      if (sure.length === 0 || sure.length === moves.length) continue;
      offered++;
      expect(sure).toContain(game.ask('master:budget=2000,prior=0.05'));
    }
  }
  expect(offered).toBeGreaterThan(50);
});

test("advice with master is the solver's where nothing is hidden", () => {
  const game = newGame({ rules: OPEN, seed: '1' });
  for (let turn = 0; turn < 8; turn++) game.play(game.ask('pip-dump'));
  const { moves, samples } = game.advise({ with: 'master' });
  const exact = game.view().sample(streamOf(1)).solve();
  expect(moves.map(({ margin }) => margin)).toEqual(exact.sort((a, b) => b - a));
  // Every batch agrees, so an interval has only the width that allows for a rare world.
  for (const { margin, margin_low, margin_high } of moves) {
    const { low, high } = meanOf(Array(BATCHES).fill(margin), (2 * Math.abs(margin) * BATCHES) / samples);
    expect([margin_low, margin_high]).toEqual([expect.closeTo(low, 5), expect.closeTo(high, 5)]);
  }
});

test.each(['learned', 'master'])('advice with %s weighs every move, after draws too', (entrant) => {
  for (const known of [
    { hand: '6-3 5-5 4-1 2-0 3-3 1-0 6-4', played: '6-6 6-5 pass' },
    { rules: { preset: 'fives', 'hand-size': 3 }, hand: '5-1 6-2', played: '6-6 draw draw 6-5' },
  ]) {
    const here = position(known);
    const { moves } = here.advise({ with: entrant, samples: 256 });
    expect(moves.map(({ move }) => move).sort()).toEqual([...here.moves].sort());
    for (const { margin_low, margin_high } of moves) expect(margin_low).toBeLessThan(margin_high);
  }
});

test('advice with master counts on the win that its side has at its next turn', () => {
  const played = '4-4 4-2 4-3 3-2@4-3 6-2@4-2 6-4@6-2 draw draw draw 2-1@3-2';
  const here = position({ rules: 'fives', hand: '6-1 5-4 4-1 2-0', played, round: 4, scores: [85, 85] });
  // The next seat must draw the last 4 and lay it, after which 5-4 scores.
  const { moves } = here.advise({ with: 'master', samples: 256 });
  expect(moves.find(({ move }) => move === '4-1@2-1').win_chance).toBe(1);
});
