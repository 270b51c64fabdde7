import fc from 'fast-check';
import { resolveRules, tilesInSet } from '../../dist/src/core/rules/rules.js';
import { BONUS_FACTS } from '../../dist/src/core/rules/bonus-line.js';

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
  'block-winner': oneOf('lightest-side', 'lightest-player', 'blocker-or-next'),
  'block-tie': oneOf('nobody', 'blocker'),
  award: oneOf('opponents', 'all', 'difference', 'none'),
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
  'tie-lead': oneOf('opener', 'as-first'),
  streak: oneOf('none', 'none', 'reset'),
  finish: oneOf('reach', 'reach', 'reach', 'exact'),
});

export function expressions(facts) {
  const leaf = fc.oneof(oneOf(...facts), oneOf(...facts), oneOf(0, 1, 2, 3, 5, 12, 65_537, 2_147_483_647));
  const operator = oneOf('*', '/', '%', '+', '-', '-', '==', '!=', '<', '<=', '>', '>=', 'and', 'or');
  const joined = (part) => fc.tuple(part, operator, part).map((parts) => `(${parts.join(' ')})`);
  const deeper = (part) =>
    fc.oneof(
      leaf,
      joined(part),
      joined(part),
      part.map((inner) => `(not ${inner})`),
    );
  return deeper(deeper(leaf));
}

/** A bonus's event, points, condition and amount. Most amounts are small, so that one bonus seldom ends the game. */
const anyBonus = oneOf('lay', 'pass', 'out', 'block').chain((event) => {
  const expression = expressions(
    BONUS_FACTS.filter((fact) => !fact.endsWith('_pips') || ['out', 'block'].includes(event)),
  );
  const amount = fc.oneof(
    oneOf(1),
    expression,
    expression.map((text) => `${text} % 7`),
  );
  return fc.tuple(oneOf(event), oneOf(0, 1, 1, 3, 25), fc.oneof(oneOf(1), expression), amount);
});

/** Narrows the switches that could leave a game with no end, or a far one. */
function finishable(rules, drawn) {
  const isExact = rules.finish === 'exact';
  const streak = rules.teams || rules.players === 2 ? rules.streak : 'none';
  const award = isExact ? 'none' : rules.award;
  const bonuses = drawn.map(([event, points, condition, amount], index) => {
    const guard = isExact ? ' and (round % 3 != 0)' : '';
    return `own-${'abc'[index]}=${points} on ${event} if ${condition}${guard} times ${amount}`;
  });
  if (award === 'none') bonuses.push('domino=1 on out');
  const most = award === 'none' ? (streak === 'reset' ? 3 : 9) : streak === 'reset' ? 15 : rules.target;
  const lastPoint = isExact && { 'block-bonus': 1 };
  return resolveRules({ ...rules, ...lastPoint, streak, award, bonuses, target: 1 + ((rules.target - 1) % most) });
}

function rulesWith(narrow = (rules) => rules) {
  const bonuses = fc.oneof(fc.constant([]), fc.array(anyBonus, { minLength: 1, maxLength: 3 }));
  return fc.tuple(table, play, bonuses).map(([table, play, drawn]) => finishable(narrow({ ...table, ...play }), drawn));
}

/** Playable rules that mix every switch and users' bonuses, with targets small enough for short games. */
export const anyRules = rulesWith();

/** Those of them whose rounds the kernel can play out, with up to `seats` players. */
export function kernelRules(seats = 8) {
  return rulesWith((rules) => {
    const players = rules.players > seats ? 3 : rules.players;
    const handSize = Math.min(rules['hand-size'], Math.floor(28 / players));
    return { ...rules, 'max-pip': 6, players, 'hand-size': handSize };
  });
}
