// What a seat's plays suggest about the tiles that it still holds.
import type { Rules, Tile, View } from '../src/strategy/index.js';
import { playsOf, pointsOn, type Play } from './expert-plays.js';

/** What a player may like or dislike in a move. `traitsOf` measures them, in this order. */
const TRAITS = [
  ...['Double', 'DoubleBlank', 'Pips', 'Scores', 'Points', 'Square', 'CoversLaid', 'LeavesLaid'],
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

/** docs/expert.md explains them. */
export const CLUES: readonly string[] = [...SIGNS, ...TRAITS.flatMap((trait) => [`more${trait}`, `less${trait}`])];

function traitsOf({ seat, table }: Play, covers: number, leaves: number, rules: Rules): number[] {
  const { opened, lacked, laid, ends } = table;
  const { players, teams } = rules;
  const next = (seat + 1) % players;
  const sets = [
    opened[seat],
    teams ? opened[seat ^ 2] : 0,
    opened[next],
    players > 2 ? opened[(seat + players - 1) % players] : 0,
    lacked[next],
    teams ? lacked[seat ^ 2] : 0,
  ];
  const changes = +(covers !== leaves);
  const points = pointsOn(table, covers, leaves, rules['score-multiple']);
  const traits = [
    1 - changes,
    +(covers + leaves === 0 && rules['double-blank-bonus'] > 0),
    (covers + leaves) / rules['max-pip'],
    +(points > 0),
    points / 10,
    changes & +ends.includes(leaves),
    laid[covers] / rules['max-pip'],
    laid[leaves] / rules['max-pip'],
  ];
  for (const set of sets) traits.push((set >> covers) & changes);
  for (const set of sets) traits.push((set >> leaves) & changes);
  return traits;
}

type Note = (clue: number, amount: number) => void;

/** A free lead tends to come from a long suit, and to be a double if there is one. */
function noteLead({ covers, leaves }: Play, [high, low]: Tile, rules: Rules, note: Note): void {
  const shares = high === covers || high === leaves || low === covers || low === leaves;
  if (covers === leaves) note(Sign.leadDoubleSuit, +shares);
  else if (high === low) note(shares ? Sign.leadSuitDouble : Sign.leadOtherDouble, 1);
  else note(Sign.leadSuit, +shares);
  note(Sign.leadPips, (high + low) / rules['max-pip']);
}

/** A seat tends to leave open a number that it can follow. */
function noteFollowing(
  { seat, covers, leaves, table, handSize }: Play,
  [high, low]: Tile,
  rules: Rules,
  note: Note,
): void {
  if (high !== leaves && low !== leaves) return;
  if (covers === leaves) return note(Sign.doubleSuit, 1);
  note(high === low ? Sign.followsDouble : Sign.follows, 1);
  note(Sign.followsEarly, handSize / rules['hand-size']);
  note(Sign.followsAgain, (table.opened[seat] >> leaves) & 1);
  note(Sign.followsLaid, table.laid[leaves] / rules['max-pip']);
}

/** A tile that fitted was passed over, which is the less likely the better it would have been. */
function notePassedOver(play: Play, chosen: number[], [high, low]: Tile, rules: Rules, note: Note): void {
  const { ends } = play.table;
  const fitting = (high === low ? [high] : [high, low]).filter((number) => ends.includes(number));
  if (fitting.length === 2) note(Sign.fitsBoth, 1);
  for (const covers of fitting) {
    if (covers !== play.covers) note(Sign.otherEnd, 1);
    else note(ends.every((end) => end === covers) ? Sign.onlyEnd : Sign.sameEnd, 1);
    note(Sign.fitsEarly, play.handSize / rules['hand-size']);
    traitsOf(play, covers, high + low - covers, rules).forEach((trait, index) => {
      const excess = trait - chosen[index];
      if (excess !== 0) note(SIGNS.length + 2 * index + +(excess < 0), Math.abs(excess));
    });
  }
}

function isLeadFree(round: number, rules: Rules): boolean {
  return rules['first-lead'] === 'lot' || (round > 1 && rules['next-lead'] !== 'as-first');
}

/** Returns a function that tells `note` of each clue to a seat's holding a tile, by its index in `CLUES`. */
export function readClues(view: View, rules: Rules): (seat: number, tile: Tile, note: Note) => void {
  const plays = playsOf(view.history, rules).filter(({ seat }) => seat !== view.seat);
  const chosen = plays.map((play) => traitsOf(play, play.covers, play.leaves, rules));
  const freeLead = isLeadFree(view.round, rules);
  return (seat, tile, note) => {
    plays.forEach((play, index) => {
      if (play.seat !== seat) return;
      const noteShare: Note = (clue, amount) => note(clue, amount * play.share);
      if (play.table.ends.length > 0) {
        noteFollowing(play, tile, rules, noteShare);
        notePassedOver(play, chosen[index], tile, rules, noteShare);
      } else if (freeLead) noteLead(play, tile, rules, noteShare);
    });
  };
}

/** Odds for `view.playouts`: the exponential of the clues, each times its weight. */
export function oddsFrom(view: View, rules: Rules, weights: readonly number[]): (seat: number, tile: Tile) => number {
  const clues = readClues(view, rules);
  return (seat, tile) => {
    let sum = 0;
    clues(seat, tile, (clue, amount) => (sum += weights[clue] * amount));
    return Math.exp(sum);
  };
}
