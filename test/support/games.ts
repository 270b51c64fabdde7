import { Dealer } from '../../src/core/engine/deal.js';
import { Game } from '../../src/core/engine/game.js';
import { seedKey, Stream } from '../../src/core/engine/random.js';
import { Setup } from '../../src/core/engine/setup.js';
import { roundRecord } from '../../src/core/records/record.js';

/** Some mixes of switches seldom score, so a game is cut off here. */
const MAX_ROUNDS = 12;

/** Plays a game of random moves and returns its record. `watch` may have `beforeMove(round, move)` and `afterRound(round)`. */
export function playRandomGame(rules, seed, watch = {}) {
  const setup = new Setup(rules);
  const game = new Game(setup);
  const { round } = game;
  const dealer = new Dealer(setup, seedKey(String(seed)));
  const random = new Stream().start(seedKey(`moves ${seed}`), 0, 0, 0);
  const rounds = [];
  for (game.begin(); game.winner < 0 && rounds.length < MAX_ROUNDS;) {
    const deal = dealer.deal(0, rounds.length + 1);
    game.beginRound(deal);
    for (round.advance(); !round.over;) {
      const move = round.moves[random.int(round.moveCount)];
      watch.beforeMove?.(round, move);
      round.play(move);
    }
    watch.afterRound?.(round);
    rounds.push(roundRecord(round, deal));
  }
  const winner = game.winner < 0 ? null : game.winner;
  return { format: 1, game: 0, rules, rounds, scores: [...round.outcome.scores], winner };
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
