import type { Rules } from 'capicu/game';
import type { Tally } from '../engine/scorekeeper.js';
import { namesOf } from '../table/names.js';
import { rangeFault, wholeNumberOf } from './numbers.js';

/** What earlier rounds have settled, as typed. An empty value is left to the rules. */
export interface Situation {
  readonly round: string;
  /** By side. */
  readonly scores: Readonly<Record<number, string>>;
  readonly lead: '' | 'free' | 'as-first';
  readonly roundBonus: string;
  /** How many blocked rounds have had their bonus played for again. */
  readonly carried?: number;
}

export const FIRST_ROUND: Situation = { round: '1', scores: {}, lead: '', roundBonus: '' };

const MOST_ROUNDS = 1_000_000;
const MOST_POINTS = 100_000;

/** What is typed in a field. One that has a fault stands at its usual value. */
export interface Reading {
  readonly value: number;
  readonly fault?: string;
}

export interface Start {
  readonly round: Reading;
  readonly scores: readonly Reading[];
  readonly roundBonus: Reading;
  readonly isSound: boolean;
}

function read(typed: string, usual: number, least: number, most: number): Reading {
  const value = typed.trim() === '' ? usual : wholeNumberOf(typed);
  const fault = rangeFault(value, least, most);
  return { value: fault ? usual : value, fault };
}

export function startOf(situation: Situation, rules: Rules): Start {
  const round = read(situation.round, 1, 1, MOST_ROUNDS);
  const usualBonus = rules['round-bonuses'][round.value - 1 - (situation.carried ?? 0)] ?? 0;
  const roundBonus = read(situation.roundBonus, usualBonus, 0, MOST_POINTS);
  const scores = namesOf(rules).sides.map((_, side) => read(situation.scores[side] ?? '', 0, 0, rules.target - 1));
  return { round, scores, roundBonus, isSound: [round, roundBonus, ...scores].every(({ fault }) => !fault) };
}

/** How the round after a scored one begins. */
export function situationAfter(
  { carried = 0, roundBonus }: Situation,
  { rules, round, scores, end }: Tally,
): Situation {
  const carries = end!.end === 'blocked' && rules['blocked-round-bonus'] === 'carry';
  const isTieLed = end!.winner === null && rules['next-lead'] === 'winner' && rules['tie-lead'] === 'as-first';
  return {
    round: String(round + 1),
    scores: { ...scores.map(String) },
    lead: end!.brokeStreak || isTieLed ? 'as-first' : '',
    roundBonus: carries ? roundBonus : '',
    carried: carried + Number(carries),
  };
}
