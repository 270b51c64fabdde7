// What new lines are made of.
import type { Setup } from '../engine/setup.js';
import { factsIn } from '../language/expression.js';
import { factNamed } from '../language/facts.js';
import { spellingOut } from '../playbook/meanings.js';
import { ALWAYS, expressionOf, type Draft, type Test } from './drafts.js';

const NUMBER_FLAGS = ['double_held', 'double_unseen', 'led', 'own_opened', 'own_covered'].concat(
  ['next', 'partner', 'prev'].flatMap((seat) => [`${seat}_lacks`, `${seat}_opened`, `${seat}_covered`]),
);

const FLAGS = [
  ...['cover', 'open', 'far'].flatMap((number) => NUMBER_FLAGS.map((flag) => `${number}_${flag}`)),
  ...['own', 'next', 'partner', 'prev'].flatMap((seat) =>
    ['led', 'passed', 'mano', 'stuck'].map((flag) => `${seat}_${flag}`),
  ),
  ...['double', 'equal_ends', 'capicu', 'blocks', 'wins', 'cover == far', 'open > cover'],
  ...[
    'open_held > cover_held',
    'open_unseen > cover_unseen',
    'left < next_left',
    'left < partner_left',
    'own_score < other_score',
  ],
];

/** By fact, the values that it is tested for being at least. Those past 3 are for double-six, and grow with the set. */
const CUTS: Record<string, number[]> = {
  ...Object.fromEntries(
    ['cover', 'open', 'far'].flatMap((number) => [
      [number, [1, 4]],
      [`${number}_held`, [1, 2, 3]],
      [`${number}_unseen`, [1, 2, 3, 4]],
    ]),
  ),
  left: [2, 3, 4, 6],
  next_left: [2, 3, 5],
  partner_left: [2, 3, 5],
  prev_left: [2, 3, 5],
  playable: [1, 2, 3],
  next_fits: [2, 4, 6],
  partner_fits: [2, 4],
  prev_fits: [2, 4],
  laid: [2, 5, 9, 14, 19],
  pips: [1, 5, 9],
  held_pips: [8, 20],
  held_doubles: [1, 2],
  held_numbers: [4, 6],
  round_bonus: [1],
  boneyard: [1, 6],
  points: [1],
  replies: [1],
  count: [6, 12],
};

const AMOUNTS = [
  ...['cover', 'open', 'far'].flatMap((number) => [number, `${number}_held`, `${number}_unseen`]),
  ...['pips', 'playable', 'next_fits', 'partner_fits', 'prev_fits', 'held_numbers', 'held_doubles', 'held_pips'],
  ...[
    'points',
    'replies',
    'count',
    'laid',
    'left',
    'next_left',
    'partner_left',
    'prev_left',
    'boneyard',
    'unseen_pips',
  ],
];

const END_AMOUNTS = ['end_held', 'end_unseen', 'end'];
const END_TESTS: Test[] = [
  ...NUMBER_FLAGS.map((flag) => ({ subject: `end_${flag}`, least: 1 })),
  ...['end_next_lacks', 'end_partner_lacks', 'end_held', 'end_unseen', 'end'].map((subject) => ({ subject, most: 0 })),
  ...[1, 2].map((least) => ({ subject: 'end_held', least })),
  ...[1, 2].map((most) => ({ subject: 'end_unseen', most })),
];

export interface Vocabulary {
  /** Each has only a lower bound. */
  readonly tests: readonly Test[];
  readonly amounts: readonly string[];
  /** Short drafts for longer ones to grow from, the likeliest first. */
  readonly seeds: readonly Draft[];
}

/** Leaves out what cannot vary under these rules, or only repeats something else. */
export function vocabularyFor(setup: Setup): Vocabulary {
  const spellOut = spellingOut(setup);
  const isOfUse = (text: string): boolean =>
    factsIn(expressionOf(text)).every(
      (fact) =>
        factsIn(spellOut(fact)).length > 0 &&
        (factNamed(fact).seat !== 'prev' || setup.players > 2) &&
        (fact !== 'count' || setup.keepsCount) &&
        (fact !== 'round_bonus' || setup.rules['round-bonuses'].length > 0),
    );
  const grown = (cut: number): number => (cut > 3 ? Math.round((cut * setup.maxPip) / 6) : cut);
  const tests = [
    ...FLAGS.map((subject) => ({ subject, least: 1 })),
    ...Object.entries(CUTS).flatMap(([subject, cuts]) => cuts.map((cut) => ({ subject, least: grown(cut) }))),
  ].filter(({ subject }) => isOfUse(subject));
  const amounts = AMOUNTS.filter(isOfUse);
  const ofEnds = (amount: string | 1): Draft[] =>
    END_TESTS.filter(({ subject }) => isOfUse(subject)).map((test) => ({
      ...ALWAYS,
      eachEnd: true,
      tests: [test],
      amount,
    }));
  const ofMove = tests.filter(({ subject }) =>
    /^(open|cover)|^double|equal_ends|stuck|fits|playable|blocks|capicu|points/.test(subject),
  );
  const seeds = [
    ...END_AMOUNTS.map((amount) => ({ ...ALWAYS, eachEnd: true, amount })),
    ...ofEnds(1),
    ...amounts.slice(0, amounts.indexOf('laid')).map((amount) => ({ ...ALWAYS, amount })),
    ...ofMove.map((test) => ({ ...ALWAYS, tests: [test] })),
    ...ofMove
      .map(({ subject, least }) => ({ ...ALWAYS, tests: [{ subject, most: least - 1 }] }))
      .filter(({ tests }) => /held$|unseen$/.test(tests[0].subject)),
    ...END_AMOUNTS.flatMap(ofEnds),
  ];
  return { tests, amounts, seeds };
}
