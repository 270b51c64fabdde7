import fc from 'fast-check';
import { resolveRules, tilesInSet } from '../../src/core/rules/rules.js';

const oneOf = fc.constantFrom;
const bonus = oneOf(0, 0, 10, 25);

const table = fc
  .record({
    maxPip: oneOf(6, 6, 6, 9, 12),
    players: oneOf(2, 2, 3, 4, 4, 4, 5, 6, 7, 8),
    teams: fc.boolean(),
    handSize: oneOf(2, 3, 5, 7, 7, 10, 14, 45),
  })
  .map(({ maxPip, players, teams, handSize }) => ({
    'max-pip': maxPip,
    players,
    teams: teams && players === 4,
    'hand-size': Math.min(handSize, Math.floor(tilesInSet(maxPip) / players)),
  }));

const play = fc.record({
  target: fc.integer({ min: 1, max: 120 }),
  draw: oneOf('none', 'until-playable'),
  reserve: oneOf(0, 1, 2),
  'first-lead': oneOf('highest-double', 'lot'),
  'no-double': oneOf('draw', 'highest-tile'),
  'next-lead': oneOf('rotate', 'winner', 'as-first'),
  spinner: oneOf('none', 'first', 'all'),
  'score-multiple': oneOf(0, 3, 5),
  'block-winner': oneOf('lightest-side', 'lightest-player'),
  'block-tie': oneOf('nobody', 'blocker'),
  award: oneOf('opponents', 'all', 'difference'),
  rounding: oneOf('none', 'down', 'nearest'),
  'round-bonuses': fc.array(bonus, { maxLength: 4 }),
  'blocked-round-bonus': oneOf('forfeit', 'carry', 'pay'),
  'capicu-bonus': bonus,
  'capicu-ends': oneOf('any', 'different'),
  'double-blank-bonus': bonus,
  'double-blank-ends': oneOf('any', 'one'),
  'block-bonus': bonus,
  'pass-bonus': bonus,
  'opening-pass-bonus': bonus,
});

/** Playable rules that mix every switch, with targets small enough for short games. */
export const anyRules = fc.tuple(table, play).map(([table, play]) => resolveRules({ ...table, ...play }));

/** Those of them whose rounds the kernel can play out, at a table of up to `seats`. */
export function kernelRules(seats = 8) {
  return anyRules.map((rules) => {
    const players = rules.players > seats ? 3 : rules.players;
    const handSize = Math.min(rules['hand-size'], Math.floor(28 / players));
    return resolveRules({ ...rules, 'max-pip': 6, players, 'hand-size': handSize, spinner: 'none' });
  });
}
