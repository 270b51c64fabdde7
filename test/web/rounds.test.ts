import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Dealer } from '../../dist/src/core/engine/deal.js';
import { handPips, tilesOf } from '../../dist/src/core/engine/hands.js';
import { seedKey, Stream } from '../../dist/src/core/engine/random.js';
import { Action } from '../../src/core/engine/turn.js';
import { Setup } from '../../dist/src/core/engine/setup.js';
import { tileText } from '../../dist/src/core/engine/tiles.js';
import { RecordedGame } from '../../dist/src/core/records/recorded-game.js';
import { loadGame, presets, readRules } from '../../dist/src/game.js';
import { standingOf } from '../../src/web/advice/notes.js';
import { story } from '../../src/web/engine/story.js';
import { endsAfter, placesOf, tileOfTurn } from '../../src/web/table/moves.js';
import { namesOf } from '../../src/web/table/names.js';
import { endingWords, gainsOf } from '../../src/web/table/scoring.js';
import { casesOf } from '../support/bulk.js';
import { anyRules } from '../support/rules.js';

const ROUNDS = 5;
/** Hands so small that the seats often draw for a first double. */
const FEW_DOUBLES = [2, 2, 2, 3, 3, 4].map((players) => ({ preset: 'fives', players, 'hand-size': 2 }));
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const sorted = (tiles) => tiles.toSorted();

/** Plays random moves on the plain engine. Gives the record, and by round how things stood before and after each turn. */
function observedGame(rules, seed) {
  const game = new RecordedGame(new Setup(rules));
  const dealer = new Dealer(game.setup, seedKey(String(seed)));
  const random = new Stream().start(seedKey(`moves ${seed}`), 0, 0, 0);
  const { round } = game;
  const seats = Array.from({ length: rules.players }, (_, seat) => seat);
  const look = () => ({
    seat: round.seat,
    hands: seats.map((seat) => sorted(tilesOf(round.hands, seat).map(tileText))),
    pips: seats.map((seat) => handPips(round.hands, seat)),
    scores: [...round.outcome.scores],
    count: game.setup.keepsCount ? round.layout.count() : expect.any(Number),
    canDraw: round.canDraw,
  });
  const rounds = [];
  while (game.winner === null && round.number < ROUNDS) {
    game.beginRound(dealer.deal(0, round.number + 1));
    const states = [look()];
    while (!round.over) {
      const moves = round.findMoves();
      game.make(moves > 0 ? round.moves[random.int(moves)] : round.canDraw ? Action.Draw : Action.Pass);
      states.push(look());
    }
    rounds.push(states);
  }
  return { record: game.record({ format: 1, game: 0, rules }), rounds };
}

/** Runs `check(record, round, states)` on the rounds of every preset, and of random rules. */
function forEveryRound(check) {
  const checkGame = (rules, seed) => {
    const { record, rounds } = observedGame(rules, seed);
    rounds.forEach((states, before) => check(record, before + 1, states));
  };
  const examples = [...presets.map(({ name }) => name), ...FEW_DOUBLES].map((rules, seed) => [readRules(rules), seed]);
  fc.assert(fc.property(anyRules, fc.nat(), checkGame), { seed: 1, examples, numRuns: examples.length + casesOf(60) });
}

test("a story's frames are the engine's at every turn", () => {
  forEveryRound((record, round, states) => {
    const { frames, turns, layout } = story(record, round);
    const { hands, boneyard, turns: texts } = record.rounds[round - 1];
    expect(turns.map(({ seat, text }) => [seat, text])).toEqual(texts.map((text, made) => [states[made].seat, text]));
    const laidAfter = (made) => texts.slice(0, made).filter(tileOfTurn).length;
    const shown = frames.map((frame, made) => ({
      ...frame,
      hands: frame.hands.map(sorted),
      count: sum(endsAfter(layout, laidAfter(made)).map(({ counts }) => counts)),
    }));
    const tiles = hands.flat().length + boneyard.length;
    const real = states.map(({ hands, scores, count }, made) => {
      return { hands, scores, count, boneyard: tiles - hands.flat().length - laidAfter(made) };
    });
    expect(shown).toEqual(real);
  });
});

test('an unfinished story offers the legal moves, and only places that the engine takes', () => {
  forEveryRound((record, round) => {
    const { turns } = record.rounds[round - 1];
    const game = loadGame(record, { round, turn: 1 + turns.findLastIndex(tileOfTurn) });
    const { next, layout } = story(game.record(), round);
    expect(next).toEqual({ seat: game.seat, moves: game.moves });
    const offered = game.moves.flatMap((move) => placesOf(tileOfTurn(move), layout).map((place) => place.move));
    expect(offered).toEqual(expect.arrayContaining(game.moves));
    for (const move of new Set(offered)) game.clone().play(move);
  });
});

test("a round's gains add up to its points, and the award's words give the pips behind it", () => {
  const awardsSeen = new Set();
  forEveryRound((record, round, states) => {
    const { rules } = record;
    const [told, names] = [story(record, round), namesOf(rules)];
    const { points, winner } = record.rounds[round - 1];
    const gains = points.map((_, side) => gainsOf(told, side));
    expect(gains.map((own) => sum(own.map((gain) => gain.points)))).toEqual(points);
    if (told.end.end === 'blocked') expect(endingWords(told, names)).toContain(names.sides[winner] ?? 'nobody');

    const award = gains[winner]?.find(({ label }) => label === 'for pips');
    if (!award) return;
    const { pips } = states.at(-1);
    const own = sum(pips.filter((_, seat) => names.sideOf(seat) === winner));
    const others = sum(pips) - own;
    const due = { opponents: others, all: own + others, difference: Math.max(0, others - own) }[rules.award];
    const [, said, rounded] = /^(\d+) pips? .*?(?:, rounded (up|down))?$/.exec(award.reason);
    expect(Number(said)).toBe(due);
    expect(Math.sign(award.points - due)).toBe({ up: 1, down: -1 }[rounded] ?? 0);
    if (rules.rounding === 'none') expect(award.points).toBe(due);
    awardsSeen.add(rules.award).add(rounded ?? 'whole');
  });
  expect(awardsSeen).toEqual(new Set(['opponents', 'all', 'difference', 'up', 'down', 'whole']));
});

test("the advice screen follows a real round from seat 0's taps", () => {
  let drawsForDouble = 0;
  forEveryRound((record, round, states) => {
    const { hands, boneyard, firstSeat, turns, end } = record.rounds[round - 1];
    const pile = [...boneyard];
    const notes = [...hands[0].map((toggled) => ({ toggled })), { first: firstSeat }];
    for (const [made, text] of turns.entries()) {
      const { seat, hands, canDraw } = states[made];
      const standing = standingOf(notes, record.rules);
      expect([standing.toMove, sorted(standing.hand), standing.sizes, standing.boneyard, standing.isOver]).toEqual([
        ...[seat, hands[0], hands.map(({ length }) => length)],
        ...[pile.length, false],
      ]);
      if (!tileOfTurn(text)) expect(standing.canDraw).toBe(canDraw);
      const drew = text === 'draw' ? pile.shift() : undefined;
      notes.push({ seat, text, drew: seat === 0 ? drew : undefined });
      if (!drew || standing.isOpened) continue;
      drawsForDouble++;
      // Only the table can tell that another seat has drawn its double.
      if (seat !== 0 && states[made + 1].seat === seat) notes.push({ first: seat });
    }
    if (end !== 'target') expect(standingOf(notes, record.rules).isOver).toBe(true);
  });
  expect(drawsForDouble).toBeGreaterThan(10);
});
