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

type Row = readonly [use: Use, unit: Unit];

/** In a name, NUMBER stands for each of `NUMBERS`, and SEAT for each of `SEATS`. */
export const FACTS = {
  NUMBER: [Use.Playbook, 'number'],
  NUMBER_held: [Use.Playbook, 'suit'],
  NUMBER_unseen: [Use.Playbook, 'suit'],
  NUMBER_double_held: [Use.Playbook, 'flag'],
  NUMBER_double_unseen: [Use.Playbook, 'flag'],
  NUMBER_led: [Use.Playbook, 'flag'],
  NUMBER_SEAT_lacks: [Use.Playbook, 'flag'],
  NUMBER_SEAT_opened: [Use.Playbook, 'flag'],
  NUMBER_SEAT_covered: [Use.Playbook, 'flag'],
  SEAT_left: [Use.Playbook, 'hand'],
  SEAT_led: [Use.Playbook, 'flag'],
  SEAT_passed: [Use.Playbook, 'flag'],
  SEAT_mano: [Use.Playbook, 'flag'],
  SEAT_fits: [Use.Playbook, 'tiles'],
  SEAT_stuck: [Use.Playbook, 'flag'],
  pips: [Use.Playbook, 'count'],
  high: [Use.Both, 'number'],
  low: [Use.Both, 'number'],
  double: [Use.Both, 'flag'],
  laid: [Use.Both, 'tiles'],
  left: [Use.Both, 'hand'],
  count: [Use.Both, 'count'],
  equal_ends: [Use.Both, 'flag'],
  double_end: [Use.Bonus, 'flag'],
  passes: [Use.Bonus, 'seats'],
  side_passes: [Use.Bonus, 'pips'],
  own_pips: [Use.Bonus, 'pips'],
  other_pips: [Use.Bonus, 'pips'],
  own_score: [Use.Both, 'score'],
  other_score: [Use.Both, 'score'],
  round: [Use.Both, 'any'],
  round_bonus: [Use.Playbook, 'any'],
  target: [Use.Playbook, 'any'],
  players: [Use.Playbook, 'seats'],
  double_blank_bonus: [Use.Playbook, 'any'],
  boneyard: [Use.Playbook, 'tiles'],
  lead: [Use.Playbook, 'number'],
  held_pips: [Use.Playbook, 'handPips'],
  unseen_pips: [Use.Playbook, 'pips'],
  held_doubles: [Use.Playbook, 'suit'],
  held_numbers: [Use.Playbook, 'suit'],
  points: [Use.Playbook, 'any'],
  replies: [Use.Playbook, 'any'],
  playable: [Use.Playbook, 'tiles'],
  capicu: [Use.Playbook, 'flag'],
  blocks: [Use.Playbook, 'flag'],
  wins: [Use.Playbook, 'flag'],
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
