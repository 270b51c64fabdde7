// Why a round scored what it did, in the words that `capicu replay` and the table share.
import type { Rules } from './rules.js';

const BLOCK_WORDS: Record<Rules['block-winner'], string> = {
  'lightest-side': 'the fewest pips',
  'lightest-player': 'the lightest hand',
  'blocker-or-next': "the lighter of the blocker's hand and the next",
};

const AWARD_WORDS: Record<Exclude<Rules['award'], 'none'>, string> = {
  opponents: "in the opponents' hands",
  all: 'in all hands',
  difference: "more in the opponents' hands than in its own",
};

function sideOf({ teams }: Rules, seat: number): number {
  return teams ? seat % 2 : seat;
}

function sidePips(rules: Rules, pipsLeft: readonly number[], side: number): number {
  return pipsLeft.reduce((sum, pips, seat) => sum + (sideOf(rules, seat) === side ? pips : 0), 0);
}

/** What decides a block, as in "the fewest pips, 5", and the sides that have it. `pipsLeft` is by seat. */
export function blockStanding(
  rules: Rules,
  pipsLeft: readonly number[],
  blocker: number,
): { figure: string; sides: number[] } {
  const rule = rules['block-winner'];
  const seats = rule === 'blocker-or-next' ? [blocker, (blocker + 1) % rules.players] : [...pipsLeft.keys()];
  const weightOf = (seat: number): number =>
    rule === 'lightest-side' ? sidePips(rules, pipsLeft, sideOf(rules, seat)) : pipsLeft[seat];
  const fewest = Math.min(...seats.map(weightOf));
  const sides = seats.filter((seat) => weightOf(seat) === fewest).map((seat) => sideOf(rules, seat));
  return { figure: `${BLOCK_WORDS[rule]}, ${fewest}`, sides: [...new Set(sides)].sort() };
}

/** The pips for which `winner` was given `award`. */
export function awardWords(rules: Rules, pipsLeft: readonly number[], winner: number, award: number): string {
  if (rules.award === 'none') return '';
  const own = sidePips(rules, pipsLeft, winner);
  const all = pipsLeft.reduce((sum, pips) => sum + pips);
  const pips = { all, opponents: all - own, difference: Math.max(0, all - 2 * own) }[rules.award];
  const rounding = pips === award ? '' : `, rounded ${award < pips ? 'down' : 'up'}`;
  return `${pips} ${pips === 1 ? 'pip' : 'pips'} ${AWARD_WORDS[rules.award]}${rounding}`;
}

/** What becomes of a blocked round's bonus, unless it is paid. */
export function unpaidBonusWords(rules: Rules, bonus: number, isWon: boolean): string[] {
  const fate = rules['blocked-round-bonus'];
  if (bonus === 0 || (fate === 'pay' && isWon)) return [];
  return [`The round bonus of ${bonus} is ${fate === 'carry' ? 'played for again' : 'lost'}.`];
}

export function streakWords(whose: string): string {
  return `That breaks ${whose} streak: the last turn scores nothing, and both sides go back to 0.`;
}
