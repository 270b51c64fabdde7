// What a program is told when it has a choice to make. It is written as text, so that what does not change is kept.
import type { Random } from '../../core/engine/random.js';
import type { Turn } from '../../core/engine/transcript.js';
import { writtenRules, type Rules } from '../../core/rules/rules.js';
import type { RoundResult, View } from '../../core/strategy/types.js';

/** Every language's integers hold a seed below this. */
const SEEDS = 0x8000_0000;

/** The legal moves, as the line spells them and as they are answered. */
export function turnsOf(view: View): string[] {
  const turns = [];
  for (let index = 0; index < view.moveCount; index++) turns.push(view.notation(view.move(index)));
  return turns;
}

/** `item` of each number below `count`, with commas between. */
function listed(count: number, item: (index: number) => string | number): string {
  let text = '';
  for (let index = 0; index < count; index++) text += index === 0 ? item(index) : `,${item(index)}`;
  return text;
}

function numbers(list: readonly number[]): string {
  return `[${listed(list.length, (index) => list[index])}]`;
}

function turnText({ seat, turn, ends }: Turn): string {
  return `{"seat":${seat},"turn":"${turn}","ends":${numbers(ends)}}`;
}

/** Joined, not added up, so that it is one piece to copy into each line. */
function resultText({ history, ...rest }: RoundResult): string {
  return [JSON.stringify(rest).slice(0, -1), ',"history":[', history.map(turnText).join(), ']}'].join('');
}

/** Writes the lines of any number of seats and games that share their rules and parameters. */
export class LineWriter {
  private readonly settings: string;
  private readonly history = { text: '', length: 0, last: undefined as Turn | undefined };
  private readonly lastRound = { text: 'null', result: undefined as RoundResult | undefined };

  constructor(
    readonly rules: Rules,
    params: object,
  ) {
    this.settings = JSON.stringify({ rules: writtenRules(rules), params }).slice(1, -1);
  }

  /** The line's keys from `rules` to `lastRound`. */
  fields(view: View, random: Random, turns: readonly string[], game: number | null, lastRound?: RoundResult): string {
    const { hand } = view;
    const { players } = this.rules;
    const moves = listed(turns.length, (index) => {
      const move = view.move(index);
      return `{"turn":"${turns[index]}","points":${view.points(move)},"ends":${numbers(view.endsAfter(move))}}`;
    });
    return (
      `${this.settings},"randomSeed":${random.int(SEEDS)},"seat":${view.seat},"round":${view.round}` +
      `,"scores":${numbers(view.scores)},"hand":[${listed(hand.length, (at) => `"${hand[at][0]}-${hand[at][1]}"`)}]` +
      `,"handSizes":[${listed(players, (seat) => view.handSize(seat))}],"boneyardSize":${view.boneyardSize}` +
      `,"ends":${numbers(view.ends)},"lacks":[${listed(players, (seat) => this.lacks(view, seat))}]` +
      `,"history":[${this.historyText(view.history)}],"moves":[${moves}]` +
      `,"game":${game},"side":${view.side},"count":${view.count},"lastRound":${this.lastRoundText(lastRound)}`
    );
  }

  private lacks(view: View, seat: number): string {
    const lacked = [];
    for (let number = 0; number <= this.rules['max-pip']; number++) if (view.lacks(seat, number)) lacked.push(number);
    return numbers(lacked);
  }

  /** A view gives the same object for a turn for as long as the turns up to it are the same. */
  private historyText(turns: readonly Turn[]): string {
    const { history } = this;
    if (turns[history.length - 1] !== history.last) [history.text, history.length] = ['', 0];
    if (turns.length > history.length) {
      const added = turns.slice(history.length).map(turnText);
      history.text = (history.length > 0 ? [history.text, ...added] : added).join();
    }
    history.length = turns.length;
    history.last = turns.at(-1);
    return history.text;
  }

  private lastRoundText(result: RoundResult | undefined): string {
    const { lastRound } = this;
    if (result !== lastRound.result) lastRound.text = result ? resultText(result) : 'null';
    lastRound.result = result;
    return lastRound.text;
  }
}

/** A whole line, with the keys of `more` at its end. */
export function lineOf(newGame: boolean, fields: string, more?: object): string {
  return `{"protocol":1,"newGame":${newGame},${fields}${more ? `,${JSON.stringify(more).slice(1)}` : '}'}\n`;
}
