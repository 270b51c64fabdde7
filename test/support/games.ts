import { Dealer } from '../../dist/src/core/engine/deal.js';
import { Action } from '../../src/core/engine/turn.js';
import { seedKey, Stream } from '../../dist/src/core/engine/random.js';
import { Setup } from '../../dist/src/core/engine/setup.js';
import { RecordedGame } from '../../dist/src/core/records/recorded-game.js';

/** Some mixes of switches seldom score, so a game is cut off here. */
const MAX_ROUNDS = 12;

/** Steps `game` with random moves, and yields each before it is laid. At a round's end it yields `undefined`. */
export function* randomMoves(game, deal, random, rounds) {
  const { round } = game;
  while (game.winner === null && round.number < rounds) {
    game.beginRound(deal(round.number + 1));
    while (!round.over) {
      if (round.findMoves() === 0) {
        game.make(round.canDraw ? Action.Draw : Action.Pass);
        continue;
      }
      const move = round.moves[random.int(round.moveCount)];
      yield move;
      game.make(move);
    }
    yield undefined;
  }
}

/** Plays a game of random moves and returns its record. `watch` may have `beforeMove(round, move)` and `afterRound(round)`. */
export function playRandomGame(rules, seed, watch = {}) {
  const game = new RecordedGame(new Setup(rules));
  const dealer = new Dealer(game.setup, seedKey(String(seed)));
  const random = new Stream().start(seedKey(`moves ${seed}`), 0, 0, 0);
  for (const move of randomMoves(game, (round) => dealer.deal(0, round), random, MAX_ROUNDS)) {
    if (move === undefined) watch.afterRound?.(game.round);
    else watch.beforeMove?.(game.round, move);
  }
  return game.record({ format: 1, game: 0, rules });
}

/** A record with only what `replay` needs. */
export function stripped({ rules, rounds }) {
  return {
    rules,
    rounds: rounds.map(({ hands, boneyard, firstSeat, turns }) => ({ hands, boneyard, firstSeat, turns })),
  };
}

/** One round on the double-six set, with the undealt tiles in the boneyard. Hands and turns are texts to split at spaces. */
export function handMade(rules, hands, turns, firstSeat = 0) {
  const dealt = hands.map((hand) => hand.split(' '));
  const set = [0, 1, 2, 3, 4, 5, 6].flatMap((high) => Array.from({ length: high + 1 }, (_, low) => `${high}-${low}`));
  const boneyard = set.filter((tile) => !dealt.flat().includes(tile));
  return {
    rules: { preset: 'fives', 'hand-size': dealt[0].length, ...rules },
    rounds: [{ hands: dealt, boneyard, firstSeat, turns: turns.split(' ') }],
  };
}
