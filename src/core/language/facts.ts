// Every fact that an expression may name. The vocabularies, the ranges and the manual's lists all follow from here.

/** By what a fact counts, its highest value under some rules. No fact is below 0. */
export type Ceilings = Readonly<Record<Unit, number>>;

type Unit = 'flag' | 'number' | 'suit' | 'hand' | 'tiles' | 'pips' | 'handPips' | 'count' | 'seats' | 'score' | 'any';

/** Who may name a fact. One that nobody may is a step toward another. */
export const enum Use {
  None = 0,
  Bonus = 1,
  Playbook = 2,
  Both = 3,
}

type Row = readonly [use: Use, unit: Unit, help?: string];

/** In a name, NUMBER stands for each of `NUMBERS`, and SEAT for each of `SEATS`. */
export const FACTS = {
  NUMBER: [Use.Playbook, 'number', 'the number itself'],
  NUMBER_held: [Use.Playbook, 'suit', 'how many held tiles carry it'],
  NUMBER_unseen: [Use.Playbook, 'suit', 'how many unseen tiles carry it'],
  NUMBER_double_held: [Use.Playbook, 'flag', 'whether its double is held'],
  NUMBER_double_unseen: [Use.Playbook, 'flag', 'whether its double is unseen'],
  NUMBER_led: [Use.Playbook, 'flag', 'whether the opening tile, already laid, carries it'],
  NUMBER_SEAT_lacks: [Use.Playbook, 'flag', "whether the seat's passes and draws show that it has none"],
  NUMBER_SEAT_opened: [Use.Playbook, 'flag', 'whether the seat has left it open with a tile'],
  NUMBER_SEAT_covered: [Use.Playbook, 'flag', 'whether the seat has laid a tile on it, other than a double'],
  SEAT_left: [Use.Playbook, 'hand', "the seat's tiles after the move"],
  SEAT_led: [Use.Playbook, 'flag', 'whether it laid, or is laying, the opening tile'],
  SEAT_passed: [Use.Playbook, 'flag', 'whether it has passed or drawn'],
  SEAT_mano: [Use.Playbook, 'flag', 'whether it has the fewest tiles after the move; of equals, the next to move'],
  SEAT_fits: [Use.Playbook, 'tiles', 'the unseen tiles that it may be able to lay after the move; for own, held ones'],
  SEAT_stuck: [Use.Playbook, 'flag', 'whether it lacks each open number that is unseen; for own, holds none'],
  pips: [Use.Playbook, 'count', "the tile's pips"],
  high: [Use.Both, 'number', "the tile's higher half"],
  low: [Use.Both, 'number', 'its lower half'],
  double: [Use.Both, 'flag', 'whether it is a double'],
  laid: [Use.Both, 'tiles', 'the tiles in the layout, this one included'],
  left: [Use.Both, 'hand', 'the tiles that its player still holds'],
  count: [Use.Both, 'count', 'the sum of the open ends once it is laid'],
  equal_ends: [Use.Both, 'flag', 'whether every open end then shows one number'],
  double_end: [Use.Bonus, 'flag', 'whether some double has a bare long side'],
  passes: [Use.Bonus, 'seats', 'passes in a row: just before the tile for lay and out, otherwise up to this one'],
  side_passes: [Use.Bonus, 'pips', "on pass, the passing side's passes since it laid a tile, with this one; else 0"],
  own_pips: [Use.Bonus, 'pips', 'on out and block, the pips that the side holds'],
  other_pips: [Use.Bonus, 'pips', 'on out and block, the pips that all the others hold'],
  own_score: [Use.Both, 'score', "the side's score as the turn began"],
  other_score: [Use.Both, 'score', 'the best of the other scores then'],
  round: [Use.Both, 'any', "the round's number, from 1"],
  round_bonus: [Use.Playbook, 'any', 'what the round plays for'],
  target: [Use.Playbook, 'any', "the game's target"],
  players: [Use.Playbook, 'seats', 'how many play'],
  double_blank_bonus: [Use.Playbook, 'any', 'what going out with 0-0 pays'],
  boneyard: [Use.Playbook, 'tiles', 'the tiles left to draw, without any that can never be drawn'],
  lead: [Use.Playbook, 'number', 'the higher half of the opening tile, already laid; else 0'],
  held_pips: [Use.Playbook, 'handPips', 'the pips on the held tiles'],
  unseen_pips: [Use.Playbook, 'pips', 'the pips on the unseen tiles'],
  held_doubles: [Use.Playbook, 'suit', 'how many doubles are held'],
  held_numbers: [Use.Playbook, 'suit', 'how many different numbers the held tiles carry'],
  points: [Use.Playbook, 'any', 'what the count and the bonuses on lay score'],
  replies: [Use.Playbook, 'any', 'the sum of what they would score for each move that the next seat may have'],
  playable: [Use.Playbook, 'tiles', 'the held tiles that fit an end after the move'],
  capicu: [Use.Playbook, 'flag', 'whether one tile is held, and it would earn a capicú bonus'],
  blocks: [Use.Playbook, 'flag', 'whether a tile is held, and no held or unseen tile fits after the move'],
  wins: [Use.Playbook, 'flag', 'whether the move wins the game on the spot, wherever the unseen tiles are'],
  /** The ends that show it before the move. */
  NUMBER_ends: [Use.None, 'tiles'],
  /** Whether the other of two sides began the round with points. */
  other_streak: [Use.None, 'flag'],
  /** The fewest pips that going out can be awarded, and the most. */
  least_award: [Use.None, 'pips'],
  most_award: [Use.None, 'pips'],
} as const satisfies Record<string, Row>;

export type FactKey = keyof typeof FACTS;
export type KeyFor<Who extends Use> = { [Key in FactKey]: (typeof FACTS)[Key][0] extends Who ? Key : never }[FactKey];

export const NUMBERS = ['cover', 'open', 'far', 'end'] as const;
export const SEATS = ['own', 'next', 'partner', 'prev'] as const;

/** A row of `FACTS`, with the number and the seat that its name picks. One that picks none has the first of each. */
export interface Fact {
  readonly key: FactKey;
  readonly number: (typeof NUMBERS)[number];
  readonly seat: (typeof SEATS)[number];
}

const BY_NAME = new Map<string, Fact>();
for (const key of Object.keys(FACTS) as FactKey[]) {
  for (const number of NUMBERS) {
    for (const seat of SEATS) {
      const name = key.replace('NUMBER', number).replace('SEAT', seat);
      if (!BY_NAME.has(name)) BY_NAME.set(name, { key, number, seat });
    }
  }
}

export function factNamed(name: string): Fact {
  return BY_NAME.get(name)!;
}

export function namesFor(use: Use): string[] {
  return [...BY_NAME].flatMap(([name, { key }]) => (FACTS[key][0] & use ? name : []));
}

export function ceilingOf(name: string, ceilings: Ceilings): number {
  return ceilings[FACTS[factNamed(name).key][1]];
}
