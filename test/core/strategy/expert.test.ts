import { expect, test } from 'vitest';
import { Round } from '../../../dist/src/core/engine/round.js';
import { Action } from '../../../src/core/engine/turn.js';
import { Setup } from '../../../dist/src/core/engine/setup.js';
import { openingMove, tileOf } from '../../../dist/src/core/engine/tiles.js';
import { NamedLayout } from '../../../dist/src/core/engine/transcript.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { CLUES, oddsFrom } from '../../../dist/strategies/expert-clues.js';
import { playsOf, pointsOn } from '../../../dist/strategies/expert-plays.js';
import { PARTNERSHIP_CLUES, SCORING_CLUES } from '../../../dist/strategies/expert-weights.js';
import expert from '../../../dist/strategies/expert.js';
import { copyOf, positions, streamOf, viewOf } from '../search/positions.js';

const quinientos = resolveRules({ preset: 'quinientos' });
const fives = resolveRules({ preset: 'fives' });

/** The history and layout of turns written as `SEAT TURN`. */
function historyOf(...turns) {
  const round = new Round(new Setup(fives));
  const named = new NamedLayout(round.setup);
  for (const text of turns) {
    const [seat, turn] = text.split(' ');
    const [tile, against] = turn.split('@').map((halves) => tileOf(...halves.split('-').map(Number)));
    const action = turn === 'draw' ? Action.Draw : against ? named.moveAgainst(tile, against) : openingMove(tile);
    if (turn !== 'draw') named.lay(action);
    round.turns[round.turnCount++] = (seat << 12) | action;
  }
  const { history, layout } = viewOf(round);
  return { history, layout };
}

test.each(['fives', 'threes', 'five-up'])(
  "in %s, a play read from the history scores as the engine's did",
  (preset) => {
    const rules = resolveRules({ preset });
    let scoring = 0;
    for (const round of positions(rules, 1, 8)) {
      const view = viewOf(round);
      const move = view.move(0);
      const after = copyOf(round);
      after.play(move);
      const history = viewOf(after).history.slice(0, view.history.length + 1);
      const play = playsOf({ history, layout: view.layoutAfter(move) }, rules).at(-1);
      if (view.ends.length === 0 || history.at(-2).turn === 'draw') continue;
      if (view.ends.filter((end) => end === play.covers).length > 1) continue;
      expect(pointsOn(play.table, play.covers, play.leaves, rules['score-multiple'])).toBe(view.points(move));
      expect(play.handSize).toBe(view.hand.length);
      scoring += +(view.points(move) > 0);
    }
    expect(scoring).toBeGreaterThan(3);
  },
);

test('a drawn tile is no choice, and the tiles kept from a draw dilute earlier plays', () => {
  const history = historyOf('0 6-6', '1 6-3@6-6', '0 draw', '0 draw', '0 draw', '0 3-1@6-3');
  expect(playsOf(history, fives).map(({ seat, share }) => [seat, share])).toEqual([
    [0, 6 / 8],
    [1, 1],
  ]);
});

test('every fitted weight belongs to a clue', () => {
  expect(CLUES).toEqual(expect.arrayContaining(Object.keys({ ...PARTNERSHIP_CLUES, ...SCORING_CLUES })));
});

function oddsAfter(history, rules, fitted) {
  return oddsFrom(
    { ...history, seat: 0, round: 1 },
    rules,
    CLUES.map((clue) => fitted[clue] ?? 0),
  );
}

test('a seat likely holds the number that it opened, and not a double that it could have laid', () => {
  const odds = oddsAfter(historyOf('0 6-6', '1 6-3@6-6', '2 3-1@6-3'), quinientos, PARTNERSHIP_CLUES);
  expect(odds(2, [2, 1])).toBeGreaterThan(1);
  expect(odds(2, [3, 3])).toBeLessThan(0.5);
  expect(odds(2, [5, 4])).toBe(1);
  expect(odds(3, [3, 3])).toBe(1);
});

test('a seat seldom holds a tile that would have scored', () => {
  const odds = oddsAfter(historyOf('0 6-6', '1 6-1@6-6'), fives, SCORING_CLUES);
  expect(odds(1, [6, 3])).toBeLessThan(odds(1, [6, 4]) / 2);
});

/** The opening of seven moves that expert picks, given these mean margins, and what it asked of the playouts. */
function opening(params, margins) {
  const rules = resolveRules({ 'first-lead': 'lot' });
  const view = viewOf(positions(rules, 1).next().value);
  let asked;
  view.playouts = (options) => {
    asked = options;
    return margins;
  };
  const move = expert.create({ inference: 1, prior: 4, ...params }, rules).choose(view, streamOf(1));
  return { view, move, asked };
}

test('the budget is shared among the moves in whole batches', () => {
  const samplesFor = (budget) => opening({ budget }, Array(7).fill(0)).asked.samples;
  expect([1, 70, 700].map(samplesFor)).toEqual([1, 10, 96]);
});

test("a small lead in margin overrules the heuristic's choice only once the playouts are many", () => {
  const { view, move: liked } = opening({ budget: 7 }, Array(7).fill(0));
  const other = view.move(0) === liked ? 1 : 0;
  const margins = Array(7).fill(0).with(other, 1);
  expect(opening({ budget: 7 }, margins).move).toBe(liked);
  expect(opening({ budget: 1e6 }, margins).move).toBe(view.move(other));
});
