import { tilesOf } from '../engine/hands.js';
import { Lead, type Round } from '../engine/round.js';
import { position } from '../game/position.js';
import { tileText } from '../engine/tiles.js';
import { Transcript } from '../engine/transcript.js';
import { InputError } from '../text/errors.js';

/** The options of `advise` that state a position. Those that it would assume are left out. */
export type Stated = Readonly<Partial<Record<'played' | 'round' | 'scores' | 'lead' | 'round-bonus', string>>> & {
  readonly hand: string;
};

/** A position where a line decides. */
export interface Example {
  readonly position: Stated;
  /** The best moves with the line, and without it. Where there are several, they tie. */
  readonly with: readonly string[];
  readonly without: readonly string[];
}

type Best = Readonly<Record<'with' | 'without', readonly unknown[]>>;

/** Whether it shows a line's effect more plainly than any `earlier`: by having no move in common, and then fewer ties. */
export function isClearer(best: Best, earlier?: Best): boolean {
  const overlaps = (each: Best): number => +each.with.some((move) => each.without.includes(move));
  const moves = (each: Best): number => each.with.length + each.without.length;
  return !earlier || (overlaps(best) - overlaps(earlier) || moves(best) - moves(earlier)) < 0;
}

/** What the seat to move knows, unless `advise` could not take it, as when a game goes on past its target. */
export function statePosition(round: Round): Stated | undefined {
  const { number, bonus, outcome, seat } = round;
  const { rules, sides } = round.setup;
  const played = new Transcript(round).turns().map(({ turn }) => turn);
  const scores = Array.from({ length: sides }, (_, place) => outcome.scoresBeforeRound[(seat + place) % sides]);
  const isFree = round.lead === Lead.Free;
  const isUsuallyFree = rules['first-lead'] === 'lot' || (number > 1 && rules['next-lead'] !== 'as-first');
  const stated = {
    hand: tilesOf(round.hands, seat).map(tileText).join(' '),
    ...(played.length > 0 && { played: played.join(' ') }),
    ...(number > 1 && { round: String(number) }),
    ...(scores.some((score) => score !== 0) && { scores: scores.join() }),
    ...(isFree !== isUsuallyFree && { lead: isFree ? ('free' as const) : ('as-first' as const) }),
    ...(bonus !== (rules['round-bonuses'][number - 1] ?? 0) && { 'round-bonus': String(bonus) }),
  };
  try {
    position({ ...stated, rules });
    return stated;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
