// Why a round scored what it did, in words.
import type { Rules } from 'capicu/game';
import { counted } from '../common/words.js';
import type { RoundEnd, Story } from '../engine/story.js';
import type { Names } from './names.js';

const BLOCK_WORDS: Record<Rules['block-winner'], string> = {
  'lightest-side': 'the fewest pips',
  'lightest-player': 'the lightest hand',
  'blocker-or-next': "the lighter of the blocker's hand and the next",
};

function sidePips({ pipsLeft }: RoundEnd, side: number, names: Names): number {
  return pipsLeft.reduce((sum, pips, seat) => sum + (names.sideOf(seat) === side ? pips : 0), 0);
}

function blockWords({ rules, turns }: Story, end: RoundEnd, names: Names): string {
  const measure = BLOCK_WORDS[rules['block-winner']];
  if (end.winner === null) return `Blocked, with a tie for ${measure}: nobody won.`;
  const weightOf = (seat: number): number =>
    rules['block-winner'] === 'lightest-side' ? sidePips(end, names.sideOf(seat), names) : end.pipsLeft[seat];
  const blocker = turns.findLast(({ text }) => text !== 'pass' && text !== 'draw')!.seat;
  const contends = (seat: number): boolean =>
    rules['block-winner'] !== 'blocker-or-next' || seat === blocker || seat === (blocker + 1) % rules.players;
  const weight = weightOf(end.seat!);
  const isTied = end.pipsLeft.some((_, seat) => {
    return contends(seat) && names.sideOf(seat) !== end.winner && weightOf(seat) === weight;
  });
  const tie = isTied ? ' The tie went to the side that made the block.' : '';
  return `Blocked: ${names.sides[end.winner]} won with ${measure}, ${weight}.${tie}`;
}

export function endingWords(story: Story, names: Names): string {
  const end = story.end!;
  if (end.end === 'out') return `${names.seats[end.seat!]} went out.`;
  return end.end === 'blocked'
    ? blockWords(story, end, names)
    : `The target of ${story.rules.target} was reached in play.`;
}

function awardWords({ rules, end }: Story, side: number, award: number, names: Names): string {
  const own = sidePips(end!, side, names);
  const others = end!.pipsLeft.reduce((sum, pips) => sum + pips) - own;
  const [pips, where] =
    rules.award === 'all'
      ? [own + others, 'left in all hands']
      : rules.award === 'difference'
        ? [Math.max(0, others - own), "more in the opponents' hands"]
        : [others, "left in the opponents' hands"];
  return `${counted(pips, 'pip')} ${where}${pips === award ? '' : `, rounded ${award < pips ? 'down' : 'up'}`}`;
}

export interface Gain {
  readonly points: number;
  readonly label: string;
  readonly reason: string;
}

/** What a side scored in the round, by source. An award that came to nothing is explained too. */
export function gainsOf(story: Story, side: number, names: Names): Gain[] {
  const { rules, turns, end } = story;
  const events = turns.flatMap(({ points }) => points).filter((event) => event.side === side);
  const gains = [...new Set(events.map(({ source }) => source))].map((source) => {
    const paid = events.filter((event) => event.source === source);
    const points = paid.reduce((sum, event) => sum + event.points, 0);
    if (source === 'award') return { points, label: 'for pips', reason: awardWords(story, side, points, names) };
    const parts = paid.length > 1 ? ` (${paid.map((event) => event.points).join(' + ')})` : '';
    const label = source === 'count' ? 'from the ends' : paid[0].label;
    return { points, label, reason: label + parts };
  });
  const isUnpaid = end!.winner === side && rules.award !== 'none' && !events.some(({ source }) => source === 'award');
  if (!isUnpaid || end!.end === 'target' || end!.brokeStreak) return gains;
  const reason = rules.finish === 'exact' ? 'the pips left' : awardWords(story, side, 0, names);
  return [...gains, { points: 0, label: 'for pips', reason }];
}

/** The round's result in a line or two, for where its summary is out of sight. */
export function resultWords(story: Story, names: Names): string {
  const { winner } = story.end!;
  if (story.winner !== undefined) return `${endingWords(story, names)} ${names.sides[story.winner]} won the game.`;
  const gains = winner === null ? [] : gainsOf(story, winner, names).filter(({ points }) => points > 0);
  const scored = gains.map(({ points, label }) => `+${points} ${label}`);
  return `${endingWords(story, names)} ${scored.join(', ')}`;
}

/** Points that were at stake and not paid. */
export function remarks({ rules, bonus, end }: Story): string[] {
  const fate = rules['blocked-round-bonus'];
  const isUnpaid = end!.end === 'blocked' && bonus > 0 && !(fate === 'pay' && end!.winner !== null);
  return [
    ...(isUnpaid ? [`The round bonus of ${bonus} is ${fate === 'carry' ? 'played for again' : 'lost'}.`] : []),
    ...(end!.brokeStreak ? ['That broke a streak: the last turn scores nothing, and both sides go back to 0.'] : []),
    ...(rules.finish === 'exact' ? [`A turn that would go past ${rules.target} scores nothing.`] : []),
  ];
}
