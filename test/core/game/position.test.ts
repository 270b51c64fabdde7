import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tilesOf } from '../../../dist/src/core/engine/hands.js';
import { Lead } from '../../../src/core/engine/round.js';
import { tileText } from '../../../dist/src/core/engine/tiles.js';
import { nextTurns } from '../../../dist/src/core/game/advice.js';
import { readPosition } from '../../../dist/src/core/game/position-input.js';
import { playUpTo } from '../../../dist/src/core/game/position.js';
import { referee } from '../../../dist/src/core/records/referee.js';
import { Beliefs } from '../../../dist/src/core/knowledge/beliefs.js';
import { SeatView } from '../../../dist/src/core/strategy/view.js';
import { InputError, newGame, position } from '../../../dist/src/game.js';
import { casesOf } from '../../support/bulk.js';
import { playRandomGame } from '../../support/games.js';
import { anyRules } from '../../support/rules.js';

const HAND = '6-3 5-5 4-1 2-0 3-3 1-0 4-4';
const EXAMPLE = { hand: HAND, played: '6-6 6-5 pass' };
const FIVES = { preset: 'fives', 'hand-size': 3 };

const turned = (list, by) => list.map((_, index) => list[(index + by) % list.length]);

/** Calls `check` at about one turn in `every` of a random game, with what the mover knows. */
function atTurns(rules, seed, every, check) {
  const record = playRandomGame(rules, seed);
  referee(record, 0, {
    beforeTurn(round, { number }, named) {
      if ((number + round.number + seed) % every !== 0 && round.tilesLaid > 0) return;
      const known = {
        rules,
        hand: tilesOf(round.hands, round.seat).map(tileText),
        played: record.rounds[round.number - 1].turns.slice(0, number - 1),
        round: round.number,
        scores: turned([...round.outcome.scoresBeforeRound], round.seat & round.setup.sideMask),
        lead: round.lead === Lead.Free ? 'free' : 'as-first',
        roundBonus: round.bonus,
      };
      check(known, round, named);
    },
  });
}

test("the mover's knowledge gives the true moves and view, and worlds that the true deal is among", () => {
  const property = fc.property(anyRules, fc.nat(), (rules, seed) =>
    atTurns(rules, seed, 13, (known, round, named) => {
      const here = position(known);
      expect(here.moves.toSorted()).toEqual(nextTurns(round, named).sort());
      const [view, truth] = [here.view(), new SeatView(round)];
      expect(view.history.map(({ turn }) => turn)).toEqual(known.played);
      expect(view.scores).toEqual(turned(truth.scores, truth.side));
      expect([view.hand, view.unseen, view.ends]).toEqual([truth.hand, truth.unseen, truth.ends]);

      const beliefs = new Beliefs(round.setup);
      beliefs.update(playUpTo(readPosition(known)).round);
      const hands = beliefs.others.map(({ seat }) => tilesOf(round.hands, (round.seat + seat) % rules.players));
      expect(beliefs.others.map(({ start, end }) => end - start)).toEqual(hands.map(({ length }) => length));
      expect(hands.flat().filter((tile) => !beliefs.loose.subarray(0, beliefs.looseCount).includes(tile))).toEqual([]);
      expect(beliefs.others.every((holding) => holding.admits(hands.flat()))).toBe(true);
    }),
  );
  fc.assert(property, { seed: 1, numRuns: casesOf(60) });
});

test('a mistyped position is refused as input, or has a deal that the engine plays through', () => {
  const property = fc.property(anyRules, fc.nat(), fc.nat(), (rules, seed, slip) =>
    atTurns(rules, seed, 29, (known, round) => {
      const at = slip % (known.played.length + 1);
      const unseen = new SeatView(round).unseen.map((halves) => halves.join('-'));
      const slips = [
        { played: known.played.toSpliced(at, 1) },
        { played: known.played.toSpliced(at, slip % 2, round.canDraw ? 'draw' : 'pass') },
        { hand: known.hand.with(slip % known.hand.length, unseen[slip % unseen.length]) },
        { lead: 'as-first' },
      ];
      for (const changes of slips) {
        try {
          const { hand } = position({ ...known, ...changes }).view();
          expect(hand.map((halves) => halves.join('-')).sort()).toEqual((changes.hand ?? known.hand).toSorted());
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }
    }),
  );
  fc.assert(property, { seed: 2, numRuns: casesOf(40) });
});

test('spelling and order change nothing', () => {
  const retyped = position({ hand: '44,10, 3|3 [0|2] 1:4\n5/5 3–6', played: ['66', '5-6@6', 'PASS'] });
  expect(retyped.moves).toEqual(['5-5@6-5', '6-3@6-6']);
  expect(retyped.advise({ samples: 64 })).toEqual(position(EXAMPLE).advise({ samples: 64 }));
});

test('a strategy is asked from the view of seat 0, with the points scored in play', () => {
  const here = position({ rules: FIVES, hand: '5-3 6-5', played: '5-5 5-0', scores: '20-35' });
  expect(here.view().scores).toEqual([30, 45]);
  expect(here.ask('pip-dump')).toBe('6-5@5-5');
  expect(here.ask({ create: () => ({ choose: (view) => view.best((move) => -view.pips(move)) }) })).toBe('5-3@5-5');
});

test.each([
  [{ hand: '4-3 4-2 4-1 2-0 3-3 1-0 4-4', played: '6-6 6-5 pass' }, 'pass'],
  [{ rules: FIVES, hand: '4-3 2-1 1-0', played: '5-5' }, 'draw'],
  [{ rules: FIVES, hand: '4-3 2-1 1-0' }, 'draw'],
])('a forced draw or pass is the only move, case %#', (options, turn) => {
  const here = position(options);
  expect([here.moves, here.ask('expert')]).toEqual([[turn], turn]);
  expect(here.advise({ samples: 32 })).toMatchObject({ best: turn, moves: [{ move: turn, margin: null }] });
});

test('a seat that drew for a double and missed holds none', () => {
  const { holds } = position({ rules: FIVES, hand: '4-3 2-1 1-0', played: 'draw' }).advise({ samples: 256 });
  const doubles = holds.filter(({ tile }) => tile[0] === tile[2]);
  expect(doubles.map(({ chance }) => chance)).toEqual([0, 0, 0, 0, 0, 0, 0]);
  expect(position({ rules: FIVES, hand: '4-3 2-1 1-0 2-2', played: 'draw draw' }).moves).toEqual(['2-2']);
});

test.each([
  [{ hand: HAND, played: '6-6 6-5 5-4 4-6 6-1 1-2 6-2' }, 'turn 4: 6-4 is ambiguous: it could be 6-4@5-4 or 6-4@6-6'],
  [{ hand: HAND, played: '6-6 6-5 2-1' }, 'turn 3: 2-1 fits no open end'],
  [{ hand: HAND, played: '6-6 6-5 6-5' }, 'turn 3 (6-5): 6-5 was laid at turn 2'],
  [{ hand: HAND, played: '6-6 6-3' }, 'turn 2 (6-3): 6-3 is in the hand'],
  [{ hand: HAND, played: '6-6 draw 6-5' }, 'turn 2 (draw): no tile can be drawn'],
  [{ hand: HAND, played: '2-2' }, 'turn 1 (2-2): 2-2 opens only as the best tile dealt'],
  [{ hand: HAND }, 'No deal has you open'],
  [{ hand: HAND, played: '6-6 6-5 5-4 4-2' }, 'The hand should have 6 of the tiles, and lists 7'],
  [{ hand: HAND, played: '6-6 pass 6-5 5-4 4-2' }, 'turn 2 (pass): it was your turn, and you could have played 6-3'],
  [
    { hand: '5-5 4-1 2-0 3-3 1-0 4-4', played: '6-6 pass 6-5 5-4 4-2 6-1' },
    'turn 6 (6-1@6-6): seat 3 could not play at turn 2',
  ],
  [{ hand: HAND, played: '6-6 pass pass pass' }, 'The hand should have 6'],
  [{ hand: '6-3 5-5 4-1 2-0 3-3 1-0', played: '6-6 pass pass pass' }, 'turn 4 (pass): too few unseen tiles'],
  [{ rules: FIVES, hand: '4-3 2-1 1-0', played: '5-5 pass' }, 'turn 2 (pass): a player must draw'],
  [{ rules: FIVES, hand: '4-3 2-1 1-0', played: '6-5' }, 'turn 1 (6-5): a double must open'],
  [{ rules: FIVES, hand: '4-3 2-1 1-1', played: 'draw 5-5' }, 'turn 1 (draw): the seats draw for a double only until'],
  [{ rules: FIVES, hand: '4-3 2-1 1-0', played: '5-5', scores: [0, 90] }, 'over at turn 1: its points won the game'],
  [{ rules: FIVES, hand: '0-0', played: '55 54 43 32 21' }, 'over at turn 5: seat 1 went out'],
  [{ rules: 'block', hand: '0-0', played: '66 pass pass' }, 'over at turn 3: every seat had passed'],
  [{ ...EXAMPLE, scores: [1, 2, 3] }, 'scores must list 2'],
  [{ ...EXAMPLE, scores: [500, 0] }, 'The game is over'],
  [{ hand: '6-3 3-6' }, 'lists 6-3 twice'],
  [{ hand: '6-3 9-9' }, 'hand: "9-9" is not in the double-6 set'],
  [{ played: '6-6' }, 'The hand is missing'],
])('a bad position is refused with its cause, case %#', (options, message) => {
  expect(() => position(options)).toThrow(InputError);
  expect(() => position(options)).toThrow(message);
});

test('the chances are those of the deals that fit', () => {
  const { holds, boneyard } = position(EXAMPLE).advise();
  const at = (seat, tile) => holds.find((row) => row.seat === seat && row.tile === tile);
  // Seat 3 passed on 6 and 5, and holds 7 of the 10 other unseen tiles.
  expect([at(3, '6-4').chance, boneyard]).toEqual([0, []]);
  for (const [row, exact] of [
    [at(1, '6-4'), 0.5],
    [at(3, '2-1'), 0.7],
  ]) {
    expect(row.chance).toBeCloseTo(exact, 1);
    expect(row.chance_high - row.chance_low).toBeLessThan(0.025);
  }
});

test('the round bonus counts in the margin, and the best move has the highest', () => {
  const last = {
    rules: { preset: 'block', 'hand-size': 2, 'round-bonuses': [0, 50] },
    hand: '4-3',
    played: '6-4 6-5',
    round: 2,
    lead: 'free',
  };
  const marginOf = (changes) => position({ ...last, ...changes }).advise({ samples: 32 }).moves[0].margin;
  expect(marginOf({}) - marginOf({ roundBonus: 20 })).toBeCloseTo(30);

  const { best, moves } = position({ hand: HAND, round: 2 }).advise({ samples: 32 });
  expect(moves).toEqual(moves.toSorted((a, b) => b.win_chance - a.win_chance));
  expect([best, moves.length, moves[0].loss]).toEqual([moves[0].move, 7, 0]);
});

test('a game advises its seat to move, and is not changed by it', () => {
  const game = newGame({ seed: 3 });
  game.play(game.moves[0]);
  const before = [game.record(), game.clone().ask('random')];
  const { moves, holds } = game.advise({ samples: 64 });
  expect(moves.map(({ move }) => move).sort()).toEqual(game.moves.sort());
  const tilesAt = (place) => holds.reduce((sum, { seat, chance }) => sum + (seat === place ? chance : 0), 0);
  expect(tilesAt(3)).toBeCloseTo(game.view().handSize((game.seat + 3) % 4));
  expect([game.record(), game.ask('random')]).toEqual(before);
});
