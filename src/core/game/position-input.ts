import { Setup } from '../engine/setup.js';
import { tileText, type TileCode } from '../engine/tiles.js';
import { readTile, splitTyped } from '../records/notation.js';
import { readRules, type GivenRules } from '../rules/rules.js';
import { MAX_POINTS } from '../rules/switches.js';
import { InputError, RunError, shown } from '../text/errors.js';
import { readName } from '../text/names.js';
import { readInteger, readText } from '../text/values.js';
import { readOptions } from './options.js';

const MAX_ROUND = 1_000_000;
const LEADS = ['free', 'as-first'] as const;
const KEYS = ['rules', 'hand', 'played', 'round', 'scores', 'lead', 'round-bonus', 'seed'] as const;

/** What one player knows of a round. The player is seat 0, and moves next. */
export interface PositionOptions {
  /** A preset's name, or a preset with changes. The default is `quinientos`. */
  readonly rules?: string | GivenRules;
  /** The tiles that the player holds now. */
  readonly hand: string | readonly string[];
  /** Every turn of this round, with each `pass` and `draw`. */
  readonly played?: string | readonly string[];
  /** Counted from 1, which is the default. */
  readonly round?: number | string;
  /** As the round began: the player's side first, and the others in turn order. */
  readonly scores?: string | readonly number[];
  /** How the round is led, where earlier rounds decide that. */
  readonly lead?: (typeof LEADS)[number];
  /** What the round plays for. The default is its entry in `round-bonuses`. */
  readonly roundBonus?: number | string;
  /** The same as `roundBonus`. */
  readonly 'round-bonus'?: number | string;
  /** Any text, for the luck of `ask`. The default is `'1'`. */
  readonly seed?: string | number;
}

/** A position whose parts can each be read. Whether they fit together has yet to be checked. */
export interface StatedPosition {
  readonly setup: Setup;
  readonly hand: readonly TileCode[];
  readonly played: readonly unknown[];
  readonly round: number;
  readonly scores: readonly number[];
  readonly freeLead: boolean;
  readonly bonus: number;
  readonly seed: string;
}

/** What is illegal in a record is bad input in a position. `place` says where it was typed. */
export function asInput<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof RunError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

export function readItems(value: unknown, name: string): unknown[] {
  if (typeof value === 'string' || typeof value === 'number') return splitTyped(String(value));
  if (Array.isArray(value)) return value.flatMap((item) => (typeof item === 'string' ? splitTyped(item) : [item]));
  throw new InputError(`${name} must be text such as "6-6 6-3", or a list, not ${shown(value)}.`);
}

function readHand(value: unknown, maxPip: number): TileCode[] {
  if (value === undefined) throw new InputError('The hand is missing. List the tiles that you hold: "6-3 5-5 4-1".');
  const hand = new Set<TileCode>();
  for (const item of readItems(value, 'hand')) {
    const tile = asInput('hand', () => readTile(item, maxPip));
    if (hand.has(tile)) throw new InputError(`The hand lists ${tileText(tile)} twice. Keep one.`);
    hand.add(tile);
  }
  return [...hand].sort((a, b) => b - a);
}

function readScores(value: unknown, { sides, target }: Setup): number[] {
  if (value === undefined) return new Array<number>(sides).fill(0);
  const listed = typeof value === 'string' ? value.trim().split(/\s*(?:[,;:/]|(?<=\d)\p{Pd}|to)\s*|\s+/u) : value;
  if (!Array.isArray(listed) || listed.length !== sides) {
    throw new InputError(`scores must list ${sides} scores, your side's first and the others in turn order.`);
  }
  const scores = listed.map((score) => readInteger(score, 'Each of scores', 0, Number.MAX_SAFE_INTEGER));
  if (scores.every((score) => score < target)) return scores;
  throw new InputError(`The game is over: a score has reached the target of ${target}. Check scores, or set target.`);
}

export function readPosition(options: unknown): StatedPosition {
  const given = readOptions(options, KEYS);
  const rules = readRules(given.rules ?? {});
  const setup = new Setup(rules);
  const round = readInteger(given.round ?? 1, 'round', 1, MAX_ROUND);
  const usualLead = round === 1 || rules['next-lead'] === 'as-first' ? 'as-first' : 'free';
  const lead = readName(given.lead ?? usualLead, LEADS, 'lead');
  return {
    setup,
    hand: readHand(given.hand, setup.maxPip),
    played: readItems(given.played ?? [], 'played'),
    round,
    scores: readScores(given.scores, setup),
    freeLead: lead === 'free' || rules['first-lead'] === 'lot',
    bonus: readInteger(given['round-bonus'] ?? rules['round-bonuses'][round - 1] ?? 0, 'round-bonus', 0, MAX_POINTS),
    seed: readText(given.seed ?? '1', 'seed'),
  };
}
