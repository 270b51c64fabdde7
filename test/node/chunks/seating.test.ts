import { expect, test } from 'vitest';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { gamesPerSet, Seating } from '../../../dist/src/core/chunks/seating.js';

/** Every game of the first sets, as who sits in each seat: `1b` is entrant 1's second partner. */
function tables(changes, partners, sets) {
  const rules = resolveRules(changes);
  const fixture = { rules, entrants: partners.map((count) => ({ players: Array(count) })) };
  const seating = new Seating(fixture);
  return Array.from({ length: sets * gamesPerSet(fixture) }, (_, game) => {
    seating.arrange(Math.floor(game / gamesPerSet(fixture)), game % gamesPerSet(fixture));
    return [...seating.partnerOfSeat].map(
      (partner, seat) => seating.entrantOfSide[rules.teams ? seat % 2 : seat] + 'ab'[partner],
    );
  });
}

function howOftenEachFollows(games) {
  const counts = {};
  for (const seats of games) {
    seats.forEach((who, seat) => {
      const pair = `${who} ${seats[(seat + 1) % seats.length]}`;
      counts[pair] = (counts[pair] ?? 0) + 1;
    });
  }
  return Object.values(counts);
}

test.each([
  [3, 2],
  [4, 6],
  [5, 24],
])('%i entrants sit in every order once in %i sets', (players, sets) => {
  const games = tables({ preset: 'fives', players }, Array(players).fill(1), sets);
  expect(new Set(games.map(String)).size).toBe(sets * players);
});

test('among eight, seven sets put everyone once behind the first entrant', () => {
  const games = tables({ preset: 'fives', players: 8, 'max-pip': 9 }, Array(8).fill(1), 7);
  expect(new Set(games.map((seats) => seats[(seats.indexOf('0a') + 1) % 8])).size).toBe(7);
});

test('unlike partners sit before and after each opponent equally often', () => {
  expect(howOftenEachFollows(tables({}, [2, 2], 2))).toEqual(Array(8).fill(2));
});

test('the last entrant fills the sides left over', () => {
  expect(tables({ preset: 'fives', players: 3 }, [1, 1], 1).map(String)).toEqual(['0a,1a,1a', '1a,0a,1a', '1a,1a,0a']);
});
