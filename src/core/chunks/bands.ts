import { SOURCES, type ScoringEvent } from '../rules/sources.js';
import { tilesInSet, type Rules } from '../rules/rules.js';
import { sourcesOf } from '../rules/prices.js';
import { MAX_POINTS } from '../rules/switches.js';
import { total } from '../stats/total.js';

export const SCORE_BANDS = 64;
const MOST_CHANCE_BANDS = 10;
const ROUND_WIDTHS = [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);

function highestWithoutOwnBonuses(rules: Rules): number {
  const builtIn = sourcesOf(rules).slice(0, SOURCES.length);
  const most = (...events: ScoringEvent[]): number[] =>
    builtIn.map(({ event, amount, mostTimes = 1 }) => (events.includes(event) ? amount * mostTimes : 0));
  const bonuses =
    Math.max(0, ...rules['round-bonuses']) + Math.max(...most('out', 'block')) + total(most('lay', 'pass'));
  return rules.target + tilesInSet(rules['max-pip']) * rules['max-pip'] + bonuses + 5;
}

/** No final score is higher. */
export function highestScore(rules: Rules): number {
  return highestWithoutOwnBonuses(rules) + MAX_POINTS * (sourcesOf(rules).length - SOURCES.length);
}

/** Of the bands of final scores. A user's bonuses could be of any size, so the last band takes what they add. */
export function scoreBandWidth(rules: Rules): number {
  const highest = highestWithoutOwnBonuses(rules);
  return ROUND_WIDTHS.find((width) => width * SCORE_BANDS > highest)!;
}

/** Of the bands of scores that a round can begin with, which are those below the target. */
export function chanceBandWidth({ target }: Rules): number {
  return ROUND_WIDTHS.find((width) => width * MOST_CHANCE_BANDS >= target)!;
}
