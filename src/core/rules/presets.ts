import type { Settings } from './switches.js';

/** What a written record means when it leaves these out. */
export const USUAL = { 'tie-lead': 'opener', streak: 'none', finish: 'reach' } as const;

const quinientos: Settings = {
  'max-pip': 6,
  players: 4,
  teams: true,
  'hand-size': 7,
  target: 500,
  draw: 'none',
  reserve: 0,
  'first-lead': 'highest-double',
  'no-double': 'highest-tile',
  'next-lead': 'rotate',
  spinner: 'none',
  'score-multiple': 0,
  'block-winner': 'lightest-side',
  'block-tie': 'nobody',
  award: 'opponents',
  rounding: 'none',
  'round-bonuses': [100, 75, 50, 25],
  'blocked-round-bonus': 'forfeit',
  'capicu-bonus': 100,
  'capicu-ends': 'any',
  'double-blank-bonus': 100,
  'double-blank-ends': 'any',
  'block-bonus': 0,
  'pass-bonus': 0,
  'opening-pass-bonus': 0,
  ...USUAL,
};

const noBonuses = { 'round-bonuses': [], 'capicu-bonus': 0, 'double-blank-bonus': 0 } as const;

const fives: Settings = {
  ...quinientos,
  ...noBonuses,
  players: 2,
  teams: false,
  'hand-size': 'auto',
  target: 100,
  draw: 'until-playable',
  'no-double': 'draw',
  'next-lead': 'as-first',
  'score-multiple': 5,
  rounding: 'down',
};

const doscientos: Settings = { ...quinientos, ...noBonuses, target: 200, 'next-lead': 'winner', award: 'all' };
const venezuelan: Settings = { ...quinientos, ...noBonuses, target: 100 };
const fivesSpinner: Settings = {
  ...fives,
  spinner: 'first',
  'first-lead': 'lot',
  'next-lead': 'winner',
  rounding: 'nearest',
  target: 250,
};
const draw: Settings = { ...fives, 'score-multiple': 0, rounding: 'none', 'no-double': 'highest-tile' };
const block: Settings = { ...draw, draw: 'none', 'hand-size': 7 };

export interface Preset {
  readonly about: string;
  readonly settings: Settings;
  /** Canonical lines. */
  readonly bonuses?: readonly string[];
}

export const PRESETS = {
  quinientos: { about: 'Partners to 500, with round, capicú and double-blank bonuses', settings: quinientos },
  fives: { about: 'All Fives: draw from the boneyard, and score ends that add up to a multiple of 5', settings: fives },
  'all-fives': { about: 'Another name for fives', settings: fives },
  'puerto-rican': {
    about: "Quinientos where the winner leads and scores everyone's pips",
    settings: { ...quinientos, 'next-lead': 'winner', award: 'all', 'double-blank-ends': 'one' },
  },
  doscientos: { about: 'Partners to 200, without bonuses', settings: doscientos },
  dominican: {
    about: 'Doscientos with 25 for a capicú and for making the others pass',
    settings: {
      ...doscientos,
      'block-winner': 'lightest-player',
      'block-tie': 'blocker',
      'capicu-bonus': 25,
      'capicu-ends': 'different',
      'pass-bonus': 25,
      'opening-pass-bonus': 25,
    },
  },
  venezuelan: { about: 'Partners to 100, without bonuses', settings: venezuelan },
  cuban: {
    about: 'Partners to 100 on the double-nine set, with 15 tiles left out',
    settings: {
      ...venezuelan,
      'max-pip': 9,
      'hand-size': 10,
      'next-lead': 'winner',
      'block-winner': 'lightest-player',
    },
  },
  muggins: {
    about: 'Fives with seven tiles each and two that are never drawn',
    settings: { ...fives, 'hand-size': 7, reserve: 2, rounding: 'nearest' },
  },
  'fives-spinner': { about: 'Fives to 250, with the first double as a spinner', settings: fivesSpinner },
  'five-up': {
    about: 'Fives to 250, with every double as a spinner',
    settings: { ...fivesSpinner, spinner: 'all', 'hand-size': 5 },
  },
  threes: { about: 'Fives, scoring multiples of 3', settings: { ...fives, 'score-multiple': 3, rounding: 'nearest' } },
  draw: { about: 'The plain draw game: the ends score nothing', settings: draw },
  block: { about: 'The plain block game: no drawing', settings: block },
  jamaican: {
    about: 'Partners, who must win six rounds running',
    settings: {
      ...venezuelan,
      target: 6,
      award: 'none',
      'block-bonus': 1,
      'block-winner': 'lightest-player',
      'next-lead': 'winner',
      'tie-lead': 'as-first',
      streak: 'reset',
    },
    bonuses: ['domino=1 on out'],
  },
  'fives-and-threes': {
    about: 'The British pub game: score the fives and threes in the ends, to exactly 61',
    settings: { ...block, target: 61, award: 'none', finish: 'exact', 'first-lead': 'lot', 'next-lead': 'rotate' },
    bonuses: [
      'fives=1 on lay if count % 5 == 0 times count / 5',
      'threes=1 on lay if count % 3 == 0 times count / 3',
      'domino=1 on out',
    ],
  },
} as const satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
