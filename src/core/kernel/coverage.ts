import type { Setup } from '../engine/setup.js';
import type { Rules } from '../rules/rules.js';
import type { SwitchName } from '../rules/switches.js';
import { Size } from './assembly/protocol.js';

/** The switches that the kernel plays at any value. */
type AnyValue =
  | 'players'
  | 'teams'
  | 'hand-size'
  | 'target'
  | 'reserve'
  | 'rounding'
  | 'round-bonuses'
  | 'capicu-bonus'
  | 'double-blank-bonus'
  | 'block-bonus'
  | 'pass-bonus'
  | 'opening-pass-bonus';

/** The values that it plays of each of the rest. A new switch, or a new choice of one, is left to plain code. */
const PLAYED: { readonly [Name in Exclude<SwitchName, AnyValue>]: readonly Rules[Name][] } = {
  'max-pip': [6],
  spinner: ['none', 'first', 'all'],
  draw: ['none', 'until-playable'],
  'first-lead': ['highest-double', 'lot'],
  'no-double': ['draw', 'highest-tile'],
  'next-lead': ['rotate', 'winner', 'as-first'],
  'score-multiple': [0, 3, 5],
  'block-winner': ['lightest-side', 'lightest-player', 'blocker-or-next'],
  'block-tie': ['nobody', 'blocker'],
  award: ['opponents', 'all', 'difference', 'none'],
  'blocked-round-bonus': ['forfeit', 'carry', 'pay'],
  'capicu-ends': ['any', 'different'],
  'double-blank-ends': ['any', 'one'],
  'tie-lead': ['opener', 'as-first'],
  streak: ['none', 'reset'],
  finish: ['reach', 'exact'],
};

const LISTED = Object.entries(PLAYED) as [SwitchName, unknown[]][];

/** Why the kernel cannot play out rounds under these rules, if it cannot. */
export function playoutObstacle({ rules }: Setup): string | undefined {
  const unplayed = LISTED.find(([name, values]) => !values.includes(rules[name]));
  return unplayed && `the kernel does not play ${unplayed[0]}=${rules[unplayed[0]]}`;
}

/** The same for whole games. */
export function matchObstacle(setup: Setup): string | undefined {
  if (setup.players <= Size.MatchSeats) return playoutObstacle(setup);
  return `the kernel seats up to ${Size.MatchSeats} players, and this game has ${setup.players}`;
}
