import type { Random } from '../../../core/engine/random.js';
import type { Rules } from '../../../core/rules/rules.js';
import type { Bot, Move, View } from '../../../core/strategy/types.js';
import type { Program } from '../entrant.js';
import { Foul } from '../../../core/bots/foul.js';
import { DEFAULT_MOVE_TIMEOUT } from '../limits.js';
import { fieldsOf } from './line.js';
import { ask, Keeper, type Link } from './link.js';

let link: Link | undefined;
let botsMade = 0;

/** Sends this thread's questions down `next`. A thread that is given no link starts a keeper of its own. */
export function useLink(next: Link): void {
  link?.port.close();
  link = next;
}

/** One seat's bot for one game. Bots with the same `identity` and seat are played by the same process. */
export function programBot(program: Program, identity: string, params: object, rules: Rules): Bot {
  const bot = botsMade++;
  return {
    choose(view: View, random: Random): Move {
      const fields = fieldsOf(view, random, rules, params);
      const turns = fields.moves.map(({ turn }) => turn);
      const key = `${identity} ${view.seat} ${program.folder}`;
      link ??= new Keeper().link(DEFAULT_MOVE_TIMEOUT);
      const reply = ask(link, { program, key, bot, fields: JSON.stringify(fields), turns });
      if (typeof reply === 'number') return view.move(reply);
      throw new Foul(reply.what, { cause: reply.detail });
    },
  };
}
