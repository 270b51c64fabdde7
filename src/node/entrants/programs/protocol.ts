import type { Random } from '../../../core/engine/random.js';
import type { Rules } from '../../../core/rules/rules.js';
import type { Bot, Move, View } from '../../../core/strategy/types.js';
import type { Program } from '../entrant.js';
import { Foul } from '../../../core/bots/foul.js';
import { DEFAULT_MOVE_TIMEOUT } from '../limits.js';
import { ask, Keeper, type Link } from './link.js';

/** Every language's integers hold a seed below this. */
const SEEDS = 0x8000_0000;

let link: Link | undefined;
let botsMade = 0;

/** Sends this thread's questions down `next`. A thread that is given no link starts a keeper of its own. */
export function useLink(next: Link): void {
  link?.port.close();
  link = next;
}

function upTo(count: number): number[] {
  const numbers = [];
  for (let number = 0; number < count; number++) numbers.push(number);
  return numbers;
}

function position(view: View, rules: Rules): object {
  const seats = upTo(rules.players);
  const numbers = upTo(rules['max-pip'] + 1);
  return {
    seat: view.seat,
    round: view.round,
    scores: view.scores,
    hand: view.hand.map(([high, low]) => `${high}-${low}`),
    handSizes: seats.map((seat) => view.handSize(seat)),
    boneyardSize: view.boneyardSize,
    ends: view.ends,
    lacks: seats.map((seat) => numbers.filter((number) => view.lacks(seat, number))),
    history: view.history,
  };
}

/** One seat's bot for one game. Bots with the same `identity` and seat are played by the same process. */
export function programBot(program: Program, identity: string, params: object, rules: Rules): Bot {
  const bot = botsMade++;
  return {
    choose(view: View, random: Random): Move {
      const moves = upTo(view.moveCount)
        .map((index) => view.move(index))
        .map((move) => ({ turn: view.notation(move), points: view.points(move), ends: view.endsAfter(move) }));
      const fields = JSON.stringify({ rules, params, randomSeed: random.int(SEEDS), ...position(view, rules), moves });
      const key = `${identity} ${view.seat} ${program.folder}`;
      link ??= new Keeper().link(DEFAULT_MOVE_TIMEOUT);
      const reply = ask(link, { program, key, bot, fields, turns: moves.map(({ turn }) => turn) });
      if (typeof reply === 'number') return view.move(reply);
      throw new Foul(reply.what, { cause: reply.detail });
    },
  };
}
