import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError, RunError } from '../../../dist/src/core/text/errors.js';
import { referee } from '../../../dist/src/core/records/referee.js';
import { replay } from '../../../dist/src/node/files/replay.js';
import { casesOf } from '../../support/bulk.js';
import { handMade, playRandomGame, stripped } from '../../support/games.js';
import { anyRules } from '../../support/rules.js';

const HANDS = ['5-5 5-3 6-1', '5-0 4-3 2-1'];
const fives = (turns, rules = {}) => handMade(rules, HANDS, turns);
const withRound = (record, changes) => ({ ...record, rounds: [{ ...record.rounds[0], ...changes }] });

function expectFault(record, kind, message) {
  expect(() => replay(record)).toThrow(kind);
  expect(() => replay(record)).toThrow(message);
}

test.each(['quinientos-and-fives', 'variants', 'more-rules'])(
  'the games of %s.jsonl replay to their known results',
  (name) => {
    const lines = readFileSync(new URL(`cases/${name}.jsonl`, import.meta.url), 'utf8')
      .trim()
      .split('\n');
    for (const record of lines.map((line) => JSON.parse(line))) {
      const { rounds, scores, winner } = replay(stripped(record));
      expect({ rounds, scores, winner }).toEqual({
        rounds: record.rounds,
        scores: record.scores,
        winner: record.winner,
      });
    }
  },
);

test('a recorded game replays to itself, with or without its results', () => {
  const property = fc.property(anyRules, fc.nat(), (rules, seed) => {
    const record = playRandomGame(rules, seed);
    expect(replay(stripped(record))).toEqual(record);
    expect(replay(JSON.parse(JSON.stringify(record)))).toEqual(record);
  });
  fc.assert(property, { seed: 1, numRuns: casesOf(150) });
});

test('a game may stop at any turn', () => {
  const results = ['5-5', '5-5 5-0@5-5', '5-5 5-0@5-5 5-3@5-5'].map((turns) => replay(fives(turns)));
  expect(results.map(({ scores }) => scores.join())).toEqual(['10,0', '10,10', '10,10']);
  expect(results[2]).toMatchObject({ winner: null, rounds: [{ end: null, winner: null }] });
  expect(replay(withRound(fives('5-5'), { turns: [] })).scores).toEqual([0, 0]);
});

test('either of two like ends may be played on, and the other stays open', () => {
  const game = (turns) =>
    handMade({ preset: 'block' }, ['6-6 6-2 3-1 0-0', '6-3 3-2 4-3 4-4'], `6-6 6-3@6-6 6-2@6-6 3-2@6-2 ${turns}`);
  for (const [first, second] of [
    ['6-3', '3-2'],
    ['3-2', '6-3'],
  ]) {
    const turns = `3-1@${first} 4-3@${second}`;
    expect(replay(game(turns)).rounds[0].turns.slice(4).join(' ')).toBe(turns);
    expectFault(game(`3-1@${first} 4-3@${first}`), RunError, `turn 6: 4-3 fits no open end of ${first}`);
  }
});

test('halves come in either order, names in any case, and unknown keys are ignored', () => {
  const [{ hands, boneyard }] = fives('5-5').rounds;
  const round = {
    Hands: hands,
    BONEYARD: boneyard,
    first_seat: 0,
    turns: ['5-5', '0-5 @ 5-5', '3-5@5-5', '3-4@3-5', 'DRAW'],
  };
  const record = replay({ note: 'club night', Rules: { Preset: 'FIVES', 'Hand-Size': 3 }, Rounds: [round] });
  expect(record.rounds[0].turns).toEqual(['5-5', '5-0@5-5', '5-3@5-5', '4-3@5-3', 'draw']);
});

test('an observer sees the legal moves before each turn', () => {
  const seen = [];
  referee(fives('5-5 5-0@5-5'), 0, {
    beforeTurn: (round, { number, action }, named) => seen.push([number, round.moveCount, named.notation(action)]),
  });
  expect(seen).toEqual([
    [1, 1, '5-5'],
    [2, 1, '5-0@5-5'],
  ]);
});

describe('an illegal record', () => {
  const stuck = '5-5 5-0@5-5 5-3@5-5 4-3@5-3';
  const won = fives('5-5', { target: 10 });
  const open = fives('5-5');

  test.each([
    [fives('5-3'), 'game 0, round 1, turn 1: Seat 0 must open with 5-5, not 5-3.'],
    [fives('5-5@5-5'), 'turn 1: The table is empty.'],
    [handMade({}, ['5-3 6-1', '4-3 2-1'], '6-1'), 'turn 1: Nobody holds a double, so seat 0 must draw.'],
    [fives('5-5 5-3@5-5'), 'turn 2: Seat 1 does not hold 5-3.'],
    [fives('5-5 4-3'), 'turn 2: 4-3 fits no open end.'],
    [fives('5-5 4-3@5-5'), 'turn 2: 4-3 fits no open end of 5-5. The open ends are 5 on 5-5, 5 on 5-5.'],
    [fives('5-5 pass'), 'turn 2: Seat 1 may not pass: it can play 5-0@5-5.'],
    [fives('5-5 knock'), 'turn 2: "knock" is not a turn.'],
    [fives('5-5 9-5@5-5'), 'turn 2: "9-5" is not in the double-6 set.'],
    [fives(`${stuck} pass`), 'turn 5: Seat 0 may not pass: it must draw.'],
    [fives(`${stuck} draw`, { draw: 'none' }), 'turn 5: Seat 0 may not draw'],
    [fives('5-5 5-0@5-5', { target: 10 }), 'turn 2: The round is already over.'],
    [withRound(open, { firstSeat: 1 }), 'round 1, turn 1: firstSeat is 1, but the rules give the lead to seat 0.'],
    [withRound(open, { hands: [['5-5']] }), 'The rules seat 2 players, but hands lists 1.'],
    [fives('5-5', { 'hand-size': 4 }), 'The rules deal 4 tiles each, but seat 0 has 3.'],
    [withRound(open, { boneyard: ['3-5'] }), 'round 1: 5-3 is dealt twice.'],
    [withRound(open, { boneyard: open.rounds[0].boneyard.slice(1) }), 'The deal lacks 0-0.'],
    [
      withRound(open, { points: [5, 0] }),
      'round 1, turn 1: The record gives points as [5, 0], but the rules give [10, 0].',
    ],
    [withRound(open, { end: 'out' }), 'gives end as "out", but the rules give null.'],
    [{ ...won, game: 7, winner: 1 }, 'game 7, round 1, turn 1: The record gives winner as 1, but the rules give 0.'],
    [{ ...open, rounds: [...open.rounds, ...open.rounds] }, 'round 2: Round 1 is unfinished.'],
    [{ ...won, rounds: [...won.rounds, ...won.rounds] }, 'round 2: Side 0 has already won the game.'],
  ])('is refused, case %#', (record, message) => expectFault(record, RunError, message));
});

test.each([
  [null, 'A game record must be an object'],
  [{ rounds: [] }, 'The key "rules" is missing.'],
  [{ format: 2 }, 'format 2, and this version reads 1. Upgrade capicu.'],
  [{ rules: { preset: 'fivs' }, rounds: [] }, 'Did you mean fives?'],
  [{ rules: {}, rounds: [], seats: ['a'] }, 'seats must list 4 labels'],
  [withRound(fives('5-5'), { turns: '5-5' }), 'game 0, round 1: turns must be a list'],
])('an unreadable record is bad input, case %#', (record, message) => expectFault(record, InputError, message));
