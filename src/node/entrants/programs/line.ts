// What a program is told when it has a choice to make.
import type { Random } from '../../../core/engine/random.js';
import { writtenRules, type Rules } from '../../../core/rules/rules.js';
import type { View } from '../../../core/strategy/types.js';

/** Every language's integers hold a seed below this. */
const SEEDS = 0x8000_0000;

/** The protocol's line, but for the keys that `lineOf` adds. */
export interface Fields {
  readonly moves: readonly { readonly turn: string; readonly points: number; readonly ends: number[] }[];
  readonly [key: string]: unknown;
}

function upTo(count: number): number[] {
  const numbers = [];
  for (let number = 0; number < count; number++) numbers.push(number);
  return numbers;
}

export function fieldsOf(view: View, random: Random, rules: Rules, params: object): Fields {
  const seats = upTo(rules.players);
  const numbers = upTo(rules['max-pip'] + 1);
  return {
    rules: writtenRules(rules),
    params,
    randomSeed: random.int(SEEDS),
    seat: view.seat,
    round: view.round,
    scores: view.scores,
    hand: view.hand.map(([high, low]) => `${high}-${low}`),
    handSizes: seats.map((seat) => view.handSize(seat)),
    boneyardSize: view.boneyardSize,
    ends: view.ends,
    lacks: seats.map((seat) => numbers.filter((number) => view.lacks(seat, number))),
    history: view.history,
    moves: upTo(view.moveCount)
      .map((index) => view.move(index))
      .map((move) => ({ turn: view.notation(move), points: view.points(move), ends: view.endsAfter(move) })),
  };
}

/** `fields` is already JSON, since it crosses from the playing thread to the one that knows `newGame`. */
export function lineOf(newGame: boolean, fields: string): string {
  return `{"protocol":1,"newGame":${newGame},${fields.slice(1)}\n`;
}
