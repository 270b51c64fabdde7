import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Dealer } from '../../../dist/src/core/engine/deal.js';
import { Series } from '../../../dist/src/core/engine/series.js';
import { playOut } from '../../../dist/src/core/engine/play-out.js';
import { seedKey, Stream } from '../../../dist/src/core/engine/random.js';
import { Setup } from '../../../dist/src/core/engine/setup.js';
import { PRESET_NAMES } from '../../../dist/src/core/rules/presets.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { casesOf } from '../../support/bulk.js';
import { anyRules } from '../../support/rules.js';

const pick = ({ moves, moveCount, turnCount }) => moves[turnCount % moveCount];

function turnByTurn(round) {
  for (round.advance(); !round.over;) round.play(pick(round));
}

function inOneGo(round) {
  const bots = Array.from({ length: round.setup.players }, () => ({ choose: pick }));
  playOut(round, { bots, streams: [], view: round, refuse: (move) => expect.unreachable(`${move} was refused`) });
}

/** All that the first rounds of a game leave behind, as text. */
function aftermath(rules, dealSet, play) {
  const game = new Series(new Setup(rules));
  const dealer = new Dealer(game.setup, seedKey('1'));
  const { round } = game;
  const rounds = [];
  for (game.begin(); game.winner < 0 && round.number < 12;) {
    game.beginRound(dealer.deal(dealSet, round.number + 1));
    play(round);
    const { hands, turns, turnCount, tilesLaid, layout } = round;
    const { ending, winningSeat, firstToHalfway, bySource } = round.outcome;
    const state = [hands, turns.subarray(0, turnCount), tilesLaid, layout.shown()];
    rounds.push([...state, ending, winningSeat, firstToHalfway, bySource].join(' '));
  }
  return rounds;
}

/** Plays out with bots that choose at random, of which those in `randomSeats` are not asked. */
function atRandom(randomSeats) {
  const streams = Array.from({ length: 8 }, (_, seat) => new Stream().start(seedKey('1'), 0, 0, seat));
  const bots = streams.map(() => ({ choose: ({ moves, moveCount }, random) => moves[random.int(moveCount)] }));
  return (round) => playOut(round, { bots, streams, view: round, randomSeats, refuse: () => expect.unreachable() });
}

const presets = fc.constantFrom(...PRESET_NAMES).map((preset) => resolveRules({ preset }));

test('a random seat that is not asked plays what its bot would have chosen', () => {
  fc.assert(
    fc.property(fc.oneof(presets, anyRules), fc.nat(1e6), fc.nat(255), (rules, dealSet, randomSeats) => {
      expect(aftermath(rules, dealSet, atRandom(randomSeats))).toEqual(aftermath(rules, dealSet, atRandom(0)));
    }),
    { seed: 1, numRuns: casesOf(300) },
  );
});

test('playing a round out in one go leaves it just as playing turn by turn does', () => {
  fc.assert(
    fc.property(fc.oneof(presets, anyRules), fc.nat(1e6), (rules, dealSet) => {
      expect(aftermath(rules, dealSet, inOneGo)).toEqual(aftermath(rules, dealSet, turnByTurn));
    }),
    { seed: 1, numRuns: casesOf(300) },
  );
});
