// What a seat's plays suggest about the tiles that it still holds.
import type { Odds, Rules, Tile, View } from '../src/core/strategy/index.js';
import { playsOf, pointsOn, type Play } from './expert-plays.js';

/** What a player may like or dislike in a move: what `measure` finds, then what `marksOf` does, in this order. */
const MEASURES = ['Double', 'DoubleBlank', 'Pips', 'Scores', 'Points', 'Square', 'CoversLaid', 'LeavesLaid'];
const TRAITS = [
  ...MEASURES,
  ...['CoversOwn', 'CoversPartners', 'CoversNexts', 'CoversPrevious', 'CoversNextLack', 'CoversPartnerLack'],
  ...['LeavesOwn', 'LeavesPartners', 'LeavesNexts', 'LeavesPrevious', 'LeavesNextLack', 'LeavesPartnerLack'],
];

const SIGNS = [
  'leadSuit',
  'leadDoubleSuit',
  'leadOtherDouble',
  'leadSuitDouble',
  'leadPips',
  'follows',
  'followsDouble',
  'followsEarly',
  'followsAgain',
  'followsLaid',
  'doubleSuit',
  'sameEnd',
  'otherEnd',
  'onlyEnd',
  'fitsEarly',
  'fitsBoth',
] as const;
const Sign = Object.fromEntries(SIGNS.map((name, index) => [name, index])) as Record<(typeof SIGNS)[number], number>;

/** docs/built-ins.md explains them. */
export const CLUES: readonly string[] = [...SIGNS, ...TRAITS.flatMap((trait) => [`more${trait}`, `less${trait}`])];

function measure({ table }: Play, covers: number, leaves: number, rules: Rules): number[] {
  const points = pointsOn(table, covers, leaves, rules['score-multiple']);
  return [
    +(covers === leaves),
    +(covers + leaves === 0 && rules['double-blank-bonus'] > 0),
    (covers + leaves) / rules['max-pip'],
    +(points > 0),
    points / 10,
    +(covers !== leaves) & (table.shown >> leaves),
    table.laid[covers] / rules['max-pip'],
    table.laid[leaves] / rules['max-pip'],
  ];
}

/** A bit for each of six things that a number may be: the seat's own, its partner's, and so on. */
function marksOn({ seat, table: { opened, lacked } }: Play, number: number, { players, teams }: Rules): number {
  const next = (seat + 1) % players;
  const mark = (set: number, bit: number): number => ((set >> number) & 1) << bit;
  return (
    mark(opened[seat], 0) |
    mark(teams ? opened[seat ^ 2] : 0, 1) |
    mark(opened[next], 2) |
    mark(players > 2 ? opened[(seat + players - 1) % players] : 0, 3) |
    mark(lacked[next], 4) |
    mark(teams ? lacked[seat ^ 2] : 0, 5)
  );
}

/** The traits that a move either has or has not, a bit for each. A double changes no end, and has none. */
function marksOf(play: Play, covers: number, leaves: number, rules: Rules): number {
  return covers === leaves ? 0 : marksOn(play, covers, rules) | (marksOn(play, leaves, rules) << 6);
}

/** A play, with the traits of the move that was made. */
interface Choice {
  readonly play: Play;
  readonly measures: readonly number[];
  readonly marks: number;
}

/** An amount is scaled by its play's `share`. */
type Note = (clue: number, amount: number) => void;

/** A free lead tends to come from a long suit, and to be a double if there is one. */
function noteLead({ covers, leaves, share }: Play, high: number, low: number, rules: Rules, note: Note): void {
  const suits = high === covers || high === leaves || low === covers || low === leaves;
  if (covers === leaves) note(Sign.leadDoubleSuit, +suits * share);
  else if (high === low) note(suits ? Sign.leadSuitDouble : Sign.leadOtherDouble, share);
  else note(Sign.leadSuit, +suits * share);
  note(Sign.leadPips, ((high + low) / rules['max-pip']) * share);
}

/** A seat tends to leave open a number that it can follow. */
function noteFollowing(play: Play, high: number, low: number, rules: Rules, note: Note): void {
  const { seat, covers, leaves, table, handSize, share } = play;
  if (high !== leaves && low !== leaves) return;
  if (covers === leaves) return note(Sign.doubleSuit, share);
  note(high === low ? Sign.followsDouble : Sign.follows, share);
  note(Sign.followsEarly, (handSize / rules['hand-size']) * share);
  note(Sign.followsAgain, ((table.opened[seat] >> leaves) & 1) * share);
  note(Sign.followsLaid, (table.laid[leaves] / rules['max-pip']) * share);
}

/** The clue that a move has more of a trait than the one made, or less. */
function traitClue(trait: number, isLess: boolean): number {
  return SIGNS.length + 2 * trait + +isLess;
}

/** A move was passed over, which is the less likely the better it would have been. */
function notePassedOver(chosen: Choice, covers: number, leaves: number, rules: Rules, note: Note): void {
  const { play } = chosen;
  const { share } = play;
  if (covers !== play.covers) note(Sign.otherEnd, share);
  else note(play.table.shown === 1 << covers ? Sign.onlyEnd : Sign.sameEnd, share);
  note(Sign.fitsEarly, (play.handSize / rules['hand-size']) * share);
  const measures = measure(play, covers, leaves, rules);
  for (let trait = 0; trait < MEASURES.length; trait++) {
    const excess = measures[trait] - chosen.measures[trait];
    if (excess !== 0) note(traitClue(trait, excess < 0), Math.abs(excess) * share);
  }
  const differing = marksOf(play, covers, leaves, rules) ^ chosen.marks;
  for (let bit = 0; differing >> bit !== 0; bit++) {
    if ((differing >> bit) & 1) note(traitClue(MEASURES.length + bit, ((chosen.marks >> bit) & 1) === 1), share);
  }
}

function noteFitting(chosen: Choice, high: number, low: number, rules: Rules, note: Note): void {
  const { table, share } = chosen.play;
  const highFits = (table.shown >> high) & 1;
  const lowFits = high !== low && (table.shown >> low) & 1;
  if (highFits && lowFits) note(Sign.fitsBoth, share);
  if (highFits) notePassedOver(chosen, high, low, rules, note);
  if (lowFits) notePassedOver(chosen, low, high, rules, note);
}

function isLeadFree(round: number, rules: Rules): boolean {
  return rules['first-lead'] === 'lot' || (round > 1 && rules['next-lead'] !== 'as-first');
}

/** Returns a function that tells `note` of each clue to a seat's holding a tile, by its index in `CLUES`. */
export function readClues(view: View, rules: Rules): (seat: number, tile: Tile, note: Note) => void {
  const choices: Choice[] = [];
  for (const play of playsOf(view, rules)) {
    const { seat, covers, leaves } = play;
    if (seat === view.seat) continue;
    choices.push({ play, measures: measure(play, covers, leaves, rules), marks: marksOf(play, covers, leaves, rules) });
  }
  const freeLead = isLeadFree(view.round, rules);
  return (seat, [high, low], note) => {
    for (const chosen of choices) {
      const { play } = chosen;
      if (play.seat !== seat) continue;
      if (play.table.shown !== 0) {
        noteFollowing(play, high, low, rules, note);
        noteFitting(chosen, high, low, rules, note);
      } else if (freeLead) noteLead(play, high, low, rules, note);
    }
  };
}

/** Odds for `view.playouts`: the exponential of the clues, each times its weight. */
export function oddsFrom(view: View, rules: Rules, weights: readonly number[], exp = Math.exp): Odds {
  const clues = readClues(view, rules);
  // V8 would box every new value of a variable that two closures share. A field it updates in place.
  const total = { sum: 0 };
  const add: Note = (clue, amount) => (total.sum += weights[clue] * amount);
  return (seat, tile) => {
    total.sum = 0;
    clues(seat, tile, add);
    return exp(total.sum);
  };
}
