// Why a round scored what it did, in words.
import { awardWords, blockStanding, streakWords, unpaidBonusWords } from '../../core/rules/score-words.js';
import type { RoundEnd, Tale } from '../engine/story.js';
import { tileOfTurn } from './moves.js';
import type { Names } from './names.js';

function blockWords({ rules, turns }: Tale, { pipsLeft, winner }: RoundEnd, names: Names): string {
  const blocker = turns.findLast(({ text }) => tileOfTurn(text))!.seat;
  const { figure, sides } = blockStanding(rules, pipsLeft, blocker);
  if (winner === null) return `Blocked, with a tie for ${figure}: nobody won.`;
  const tie = sides.length > 1 ? ' The tie went to the side that made the block.' : '';
  return `Blocked: ${names.sides[winner]} won with ${figure}.${tie}`;
}

export function endingWords(story: Tale, names: Names): string {
  const end = story.end!;
  if (end.end === 'out') return `${names.seats[end.seat!]} went out.`;
  return end.end === 'blocked'
    ? blockWords(story, end, names)
    : `The target of ${story.rules.target} was reached in play.`;
}

export interface Gain {
  readonly points: number;
  readonly label: string;
  readonly reason: string;
}

/** What a side scored in the round, by source. An award that came to nothing is explained too. */
export function gainsOf(story: Tale, side: number): Gain[] {
  const { rules, turns, end } = story;
  const events = turns.flatMap(({ points }) => points).filter((event) => event.side === side);
  const gains = [...new Set(events.map(({ source }) => source))].map((source) => {
    const paid = events.filter((event) => event.source === source);
    const points = paid.reduce((sum, event) => sum + event.points, 0);
    if (source === 'award')
      return { points, label: 'for pips', reason: awardWords(rules, end!.pipsLeft, side, points) };
    const parts = paid.length > 1 ? ` (${paid.map((event) => event.points).join(' + ')})` : '';
    const label = source === 'count' ? 'from the ends' : paid[0].label;
    const rule = rules.bonuses.find((line) => line.startsWith(`${label}=`));
    return { points, label, reason: (rule ?? label) + parts };
  });
  const isUnpaid = end!.winner === side && rules.award !== 'none' && !events.some(({ source }) => source === 'award');
  if (!isUnpaid || end!.end === 'target' || end!.brokeStreak) return gains;
  const reason = rules.finish === 'exact' ? 'the pips left' : awardWords(rules, end!.pipsLeft, side, 0);
  return [...gains, { points: 0, label: 'for pips', reason }];
}

/** The round's result in a line or two, for where its summary is out of sight. */
export function resultWords(story: Tale, names: Names): string {
  const { winner } = story.end!;
  if (story.winner !== undefined) return `${endingWords(story, names)} ${names.sides[story.winner]} won the game.`;
  const gains = winner === null ? [] : gainsOf(story, winner).filter(({ points }) => points > 0);
  const scored = gains.map(({ points, label }) => `+${points} ${label}`);
  return `${endingWords(story, names)} ${scored.join(', ')}`;
}

/** Points that were at stake and not paid. */
export function remarks({ rules, bonus, end }: Tale): string[] {
  return [
    ...(end!.end === 'blocked' ? unpaidBonusWords(rules, bonus, end!.winner !== null) : []),
    ...(end!.brokeStreak ? [streakWords('a')] : []),
    ...(rules.finish === 'exact' ? [`A turn that would go past ${rules.target} scores nothing.`] : []),
  ];
}
