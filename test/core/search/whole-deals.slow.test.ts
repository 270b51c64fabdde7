import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tilesOf } from '../../../dist/src/core/engine/hands.js';
import { seedKey, Stream } from '../../../dist/src/core/engine/random.js';
import { Round } from '../../../dist/src/core/engine/round.js';
import { Series } from '../../../dist/src/core/engine/series.js';
import { actionOfTurn, seatOfTurn } from '../../../dist/src/core/engine/turn.js';
import { Action } from '../../../src/core/engine/turn.js';
import { tileText } from '../../../dist/src/core/engine/tiles.js';
import { fittingDeal } from '../../../dist/src/core/game/position-deal.js';
import { readPosition } from '../../../dist/src/core/game/position-input.js';
import { readHistory } from '../../../dist/src/core/game/position-turns.js';
import { playUpTo } from '../../../dist/src/core/game/position.js';
import { othersDrew, WholeDeals } from '../../../dist/src/core/search/whole-deals.js';
import { referee } from '../../../dist/src/core/records/referee.js';
import { Beliefs } from '../../../dist/src/core/knowledge/beliefs.js';
import { position } from '../../../dist/src/game.js';
import { playRandomGame } from '../../support/games.js';
import { anyRules } from '../../support/rules.js';

const stream = () => new Stream().start(seedKey('deals'), 0, 0, 0);
const EXAMPLE = { rules: 'fives', hand: '63 64 41 20 33 10 44', played: '55 draw 50 draw draw 52' };
const FIRST_MOVE = { create: () => ({ choose: (view) => view.move(0) }) };

function repeats(round, turn) {
  const action = actionOfTurn(turn);
  if (round.over || round.seat !== seatOfTurn(turn)) return false;
  const canLay = round.findMoves() > 0;
  if (action > Action.Draw ? !round.isLegal(action) : canLay) return false;
  if (action > Action.Draw) round.lay(action);
  else round.drawOrPass();
  return true;
}

/** Shuffles all but the player's tiles, and keeps the deals on which the engine allows the same turns. */
function byRejection(known, count) {
  const stated = readPosition(known);
  const { setup } = stated;
  const truth = playUpTo(stated).round;
  const turns = [...truth.turns.subarray(0, truth.turnCount)];
  const deal = fittingDeal(stated, readHistory(stated));
  const order = [...deal.order];
  const dealt = Array.from({ length: setup.players }, (_, seat) => new Array(setup.rules['hand-size']).fill(seat));
  // A draw that is followed by a laying can only have been that tile, so it stays in place, as the player's own do.
  const drawn = turns.flatMap((turn, index) => {
    if (actionOfTurn(turn) !== Action.Draw) return [];
    return actionOfTurn(turns[index + 1] ?? 0) > Action.Draw ? 0 : seatOfTurn(turn);
  });
  const takers = [...dealt.flat(), ...drawn];
  const hidden = [...order.keys()].filter((at) => takers[at] !== 0);
  const random = stream();
  const game = new Series(setup);
  const { round } = game;
  const worlds = [];
  while (worlds.length < count) {
    for (let last = hidden.length - 1; last > 0; last--) {
      const [a, b] = [hidden[last], hidden[random.int(last + 1)]];
      [order[a], order[b]] = [order[b], order[a]];
    }
    game.begin();
    game.beginRound(deal.arrange(order, deal.lot));
    if (!turns.every((turn) => repeats(round, turn))) continue;
    round.findMoves();
    worlds.push(new Round(setup));
    worlds.at(-1).copyFrom(round);
  }
  return worlds;
}

function marginAfter(world, move) {
  const round = new Round(world.setup);
  round.copyFrom(world);
  for (round.play(move); !round.over;) round.play(round.moves[0]);
  const [own, ...others] = Array.from({ length: round.setup.sides }, (_, side) => round.outcome.points(side));
  return own - Math.max(...others);
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test.each([
  [{ 'hand-size': 3 }, '4-1 2-0', '3-3 draw draw 3-2'],
  [{ 'hand-size': 3, players: 3 }, '4-1 2-0', '3-3 draw draw 3-2 draw draw 3-1'],
  [{ 'hand-size': 3 }, '5-1', '3-3 draw draw 3-2 2-6 6-5'],
  [{ 'hand-size': 3 }, '4-1 2-0 6-1 5-2', 'draw draw draw 2-2'],
])('chances and margins are those of rejection sampling, case %#', { timeout: 30_000 }, (changes, hand, played) => {
  const known = { rules: { preset: 'fives', ...changes }, hand, played };
  const worlds = byRejection(known, 1000);
  const { holds, moves } = position(known).advise({ samples: 8192, with: FIRST_MOVE });
  const expectNear = (estimate, values) => {
    const variance = mean(values.map((value) => value * value)) - mean(values) ** 2;
    expect(Math.abs(estimate - mean(values))).toBeLessThanOrEqual(4 * Math.sqrt(variance / values.length));
  };
  for (const { seat, tile, chance } of holds) {
    expectNear(
      chance,
      worlds.map(({ hands }) => +tilesOf(hands, seat).map(tileText).includes(tile)),
    );
  }
  for (const [index, text] of position(known).moves.entries()) {
    const margins = worlds.map((world) => marginAfter(world, world.moves[index]));
    expectNear(moves.find(({ move }) => move === text).margin, margins);
  }
});

test('the intervals cover the counted chances about 19 times in 20', () => {
  // Seat 1 kept six dealt tiles and one drawn. That one is any of the 4 tiles left that lack 0 and 5, such as 6-6.
  const exact = { '6-6': 0.25, '6-2': 0.75, '1-1': 0.75 };
  const rows = Array.from({ length: 30 }, (_, seed) => position(EXAMPLE).advise({ samples: 256, seed }).holds)
    .flat()
    .filter(({ tile }) => tile in exact);
  const covered = rows.map(
    ({ tile, chance_low, chance_high }) => +(chance_low <= exact[tile] && exact[tile] <= chance_high),
  );
  expect(mean(covered)).toBeGreaterThan(0.9);
  expect(mean(rows.filter(({ tile }) => tile === '6-6').map(({ chance }) => chance))).toBeCloseTo(0.25, 1);
});

test('under any rules, every world fits what the mover knows, and the true hands do not matter', () => {
  let checked = 0;
  const check = (round) => {
    const beliefs = new Beliefs(round.setup);
    beliefs.update(round);
    const handsOf = ({ hands }) => Array.from({ length: round.setup.players + 1 }, (_, seat) => tilesOf(hands, seat));
    const [world] = new WholeDeals(round).run(1, stream());
    const [hands, truth] = [handsOf(world), handsOf(round)];
    expect(hands.map(({ length }) => length)).toEqual(truth.map(({ length }) => length));
    expect([hands[round.seat], hands.flat().sort()]).toEqual([truth[round.seat], truth.flat().sort()]);
    const row = beliefs.others.flatMap(({ seat }) => hands[seat]);
    expect(beliefs.others.every((holding) => holding.admits(row))).toBe(true);
    const [again] = new WholeDeals(world).run(1, stream());
    expect(handsOf(again)).toEqual(hands);
    checked++;
  };
  const property = fc.property(anyRules, fc.nat(), (rules, seed) => {
    referee(playRandomGame(rules, seed), 0, {
      beforeTurn: (round, { number }) =>
        round.number < 3 && (number + seed) % 5 === 0 && othersDrew(round) && check(round),
    });
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
  expect(checked).toBeGreaterThan(50);
});
