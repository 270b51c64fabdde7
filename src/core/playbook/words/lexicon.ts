// What each fact is called in plain words, spoken to the seat that moves.
import { factNamed, FACTS, type Fact, type FactKey } from '../../language/facts.js';

/** A verb, and what follows it. */
export type Deed = readonly [
  verb: 'open' | 'cover' | 'leave' | 'lay' | 'keep' | 'score' | 'make' | 'win',
  rest: string,
];

/** A test says what a number is like (to follow "a number"), what the move does, or how things stand. */
export type Saying =
  { readonly number: Fact['number']; readonly trait: string } | { readonly deed: Deed } | { readonly when: string };

/** How much there is, as in "at least 2" or "no", and whether its noun is then singular. */
export interface Quantity {
  readonly words: string;
  readonly isOne?: boolean;
}

const SEATS = { own: 'you', next: 'the next seat', partner: 'your partner', prev: 'the previous seat' };

export const NUMBERS = {
  cover: 'the covered number',
  open: 'the opened number',
  far: 'the far end',
  end: 'that end',
};

export const NUMBER_DEEDS: Record<Fact['number'], Deed> = {
  cover: ['cover', 'a number'],
  open: ['open', 'a number'],
  far: ['leave', 'a far end'],
  end: ['leave', 'an end'],
};

export function isFlag(name: string): boolean {
  return FACTS[factNamed(name).key][1] === 'flag';
}

const hasOf = ({ seat }: Fact): string => (seat === 'own' ? 'you have' : `${SEATS[seat]} has`);
const whom = ({ seat }: Fact): string => (seat === 'own' ? 'yourself' : SEATS[seat]);

export function flagSaying(name: string, holds: boolean): Saying {
  const fact = factNamed(name);
  const { key, number, seat } = fact;
  const [not, has, is] = [holds ? '' : ' not', hasOf(fact), seat === 'own' ? 'you are' : `${SEATS[seat]} is`];
  const deed = (yes: Deed, no: Deed): Saying => ({ deed: holds ? yes : no });
  const sayings: Partial<Record<FactKey, Saying>> = {
    NUMBER_double_held: { number, trait: `whose double you${holds ? '' : ' do not'} hold` },
    NUMBER_double_unseen: { number, trait: `whose double is ${holds ? 'unseen' : 'laid or in your hand'}` },
    NUMBER_led: { number, trait: `that is${not} on the opening tile` },
    NUMBER_SEAT_lacks: { number, trait: `that ${is}${not} known to lack` },
    NUMBER_SEAT_opened: { number, trait: `that ${has}${not} opened` },
    NUMBER_SEAT_covered: { number, trait: `that ${has}${not} covered` },
    SEAT_led: { when: `${SEATS[seat]} ${holds ? 'led' : 'did not lead'}` },
    SEAT_passed: { when: `${has}${not} passed or drawn` },
    SEAT_mano: { when: `${is}${not} first in line to go out` },
    SEAT_stuck: deed(['leave', `${whom(fact)} with no play`], ['leave', `${whom(fact)} a possible play`]),
    double: holds ? { deed: ['lay', 'a double'] } : { when: 'the tile is no double' },
    equal_ends: deed(['make', 'the ends equal'], ['leave', 'the ends different']),
    capicu: holds ? { deed: ['keep', 'a last tile that would make a capicú'] } : { when: 'it sets up no capicú' },
    blocks: holds ? { deed: ['make', 'a block'] } : { when: 'it makes no block' },
    wins: holds ? { deed: ['win', 'the game on the spot'] } : { when: 'it does not win the game' },
  };
  return sayings[key] ?? { when: `${name} is${not} so` };
}

export function countSaying(name: string, { words, isOne }: Quantity): Saying {
  const fact = factNamed(name);
  const { key, number } = fact;
  const of = (noun: string): string => `${words} ${noun}${isOne ? '' : 's'}`;
  const value = { no: '0', some: 'above 0', many: 'high' }[words] ?? words;
  const sayings: Partial<Record<FactKey, Saying>> = {
    NUMBER: { number, trait: `that is ${{ no: 'blank', some: 'not blank' }[words] ?? value}` },
    NUMBER_held: {
      number,
      trait:
        { no: 'that is on none of your other tiles', some: 'that you still hold' }[words] ??
        `that is on ${words} of your other tiles`,
    },
    NUMBER_unseen: { number, trait: `that is on ${of('unseen tile')}` },
    SEAT_left: { when: `${hasOf(fact)} ${of('tile')} left` },
    SEAT_fits: {
      deed:
        fact.seat === 'own'
          ? ['keep', `${of('tile')} to play next`]
          : ['leave', `${of('unseen tile')} that ${whom(fact)} could play`],
    },
    playable: { deed: ['keep', `${of('tile')} to play next`] },
    pips: { deed: ['lay', `a tile with ${of('pip')}`] },
    high: { deed: ['lay', `a tile whose higher half is ${value}`] },
    low: { deed: ['lay', `a tile whose lower half is ${value}`] },
    laid: { when: `the layout has ${of('tile')}` },
    left: { when: `you have ${of('tile')} left` },
    count: { deed: ['leave', `ends whose count is ${value}`] },
    boneyard: { when: `the boneyard has ${of('tile')}` },
    held_pips: { deed: ['keep', of('pip')] },
    held_doubles: { deed: ['keep', of('double')] },
    held_numbers: { deed: ['keep', of('different number')] },
    round_bonus: { when: `the round plays for ${{ no: 'no bonus', some: 'a bonus' }[words] ?? words}` },
    points: { deed: ['score', of('point')] },
    replies: { deed: ['leave', `replies worth ${of('point')}`] },
  };
  return sayings[key] ?? { when: `${nounOf(name)} is ${value}` };
}

/** Comparisons that players have their own words for, which go round "more" or "fewer". */
export const CONTRASTS: Partial<Record<string, (more: string) => string>> = {
  'open_held cover_held': (more) => `you keep ${more} tiles of the opened number than of the covered one`,
  'open_unseen cover_unseen': (more) => `${more} tiles of the opened number are unseen than of the covered one`,
  'left next_left': (more) => `you have ${more} tiles left than the next seat`,
  'left partner_left': (more) => `you have ${more} tiles left than your partner`,
  'own_score other_score': (more) => `your side has ${more} points than its best rival`,
};

/** The fact as a thing that has a size. */
export function nounOf(name: string): string {
  const fact = factNamed(name);
  const [number, seat] = [NUMBERS[fact.number], SEATS[fact.seat]];
  const nouns: Partial<Record<FactKey, string>> = {
    NUMBER: number,
    NUMBER_held: `your other tiles with ${number}`,
    NUMBER_unseen: `the unseen tiles with ${number}`,
    SEAT_left: `the tiles that ${hasOf(fact)} left`,
    SEAT_fits: `the tiles that ${seat} could play next`,
    playable: 'the tiles that you could play next',
    pips: "the tile's pip count",
    high: "the tile's higher half",
    low: "the tile's lower half",
    laid: 'the tiles laid',
    left: 'the tiles that you have left',
    count: 'the count',
    own_score: 'your score',
    other_score: 'the best other score',
    round: "the round's number",
    round_bonus: "the round's bonus",
    target: 'the target',
    players: 'the number of players',
    double_blank_bonus: "the double blank's bonus",
    boneyard: 'the tiles left to draw',
    lead: "the opening tile's higher half",
    held_pips: 'the pip count of your hand',
    unseen_pips: 'the pip count of the unseen tiles',
    held_doubles: 'the number of doubles that you keep',
    held_numbers: 'the variety of numbers that you keep',
    points: "the move's score",
    replies: 'the worth of the possible replies',
  };
  return nouns[fact.key] ?? name;
}
