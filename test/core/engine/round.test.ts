import fc from 'fast-check';
import { expect, test } from 'vitest';
import { handPips, handSize, tilesOf } from '../../../dist/src/core/engine/hands.js';
import { Layout } from '../../../dist/src/core/engine/layout.js';
import { Round } from '../../../dist/src/core/engine/round.js';
import { Lead } from '../../../src/core/engine/round.js';
import { actionOfTurn } from '../../../dist/src/core/engine/turn.js';
import { Action } from '../../../src/core/engine/turn.js';
import { firstHalf, fullSet, pipsOf, secondHalf, tileOfMove } from '../../../dist/src/core/engine/tiles.js';
import { EndKind } from '../../../src/core/engine/tiles.js';
import { casesOf } from '../../support/bulk.js';
import { playRandomGame } from '../../support/games.js';
import { anyRules } from '../../support/rules.js';
import { moveName, NaiveTable } from './naive-table.js';

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const halves = (tile) => [firstHalf(tile), secondHalf(tile)];

function forAnyGame(check, numRuns = 150) {
  fc.assert(fc.property(anyRules, fc.nat(), check), { seed: 1, numRuns: casesOf(numRuns) });
}

function layoutAfter(round, move) {
  const layout = new Layout(round.setup);
  layout.copyFrom(round.layout);
  layout.lay(move);
  return layout;
}

function nameOf(round, move) {
  const ends = layoutAfter(round, move).shown();
  const coversDouble = [EndKind.Double, EndKind.Spinner].includes(move >> 8);
  return moveName(round.setup.rules, halves(move), ends, round.layout.countAfter(move), coversDouble);
}

test('the legal moves, their ends and their counts are those of a naive table', () => {
  forAnyGame((rules, seed) => {
    let table = new NaiveTable(rules);
    playRandomGame(rules, seed, {
      beforeMove(round, move) {
        const forced = round.tilesLaid === 0 && round.lead !== Lead.Free;
        const expected = table.moves((forced ? [round.forcedOpening] : tilesOf(round.hands, round.seat)).map(halves));
        const listed = Array.from(round.moves.subarray(0, round.moveCount), (legal) => nameOf(round, legal));
        expect(listed.sort().join()).toBe([...expected.keys()].sort().join());
        table = expected.get(nameOf(round, move));
      },
      afterRound: () => (table = new NaiveTable(rules)),
    });
  }, 300);
});

test('the numbers foretold for a move are those that it leaves', () => {
  forAnyGame((rules, seed) => {
    playRandomGame(rules, seed, {
      beforeMove(round, move) {
        if (round.tilesLaid > 0) expect(round.layout.numbersAfter(move)).toBe(layoutAfter(round, move).numbers());
      },
    });
  });
});

test('every tile is in one hand, in the boneyard or on the table', () => {
  forAnyGame((rules, seed) => {
    playRandomGame(rules, seed, {
      afterRound({ hands, turns, turnCount }) {
        const held = Array.from({ length: rules.players + 1 }, (_, seat) => tilesOf(hands, seat));
        const actions = Array.from(turns.subarray(0, turnCount), actionOfTurn);
        const laid = actions.filter((action) => action > Action.Draw).map(tileOfMove);
        expect([...held.flat(), ...laid].sort((a, b) => a - b)).toEqual(fullSet(rules['max-pip']));
        expect(held.map((_, seat) => [handSize(hands, seat), handPips(hands, seat)])).toEqual(
          held.map((tiles) => [tiles.length, sum(tiles.map(pipsOf))]),
        );
      },
    });
  });
});

test('points add up by round and by source, and only the winner reaches the target', () => {
  forAnyGame((rules, seed) => {
    let bySource;
    let lastReset = 0;
    const { rounds, scores, winner } = playRandomGame(rules, seed, {
      afterRound({ outcome, number }) {
        bySource = outcome.bySource;
        if (outcome.brokeStreak) lastReset = number;
      },
    });
    const sources = bySource.length / scores.length;
    for (const [side, score] of scores.entries()) {
      const byRound = rounds.map(({ points }) => points[side]);
      expect(sum(byRound.slice(lastReset))).toBe(score);
      expect(sum(bySource.subarray(sources * side, sources * (side + 1)))).toBe(sum(byRound));
      if (rules.finish === 'exact') expect(score).toBeLessThanOrEqual(rules.target);
      expect(score >= rules.target).toBe(side === winner);
    }
  });
});

test('a rewound copy plays on as a fresh copy does, and leaves the original alone', () => {
  const finish = (round) => {
    while (!round.over) round.play(round.moves[0]);
    return [round.outcome.ending, round.outcome.winningSeat, round.outcome.scores, round.turnCount].join();
  };
  forAnyGame((rules, seed) => {
    const beforeMove = (round) => {
      if (round.tilesLaid !== 2) return;
      const copy = new Round(round.setup);
      copy.copyFrom(round);
      const first = finish(copy);
      copy.rewindTo(round);
      expect(finish(copy)).toBe(first);
    };
    expect(playRandomGame(rules, seed, { beforeMove })).toEqual(playRandomGame(rules, seed));
  }, 50);
});
