import type { Random } from '../../core/engine/random.js';
import type { Rules } from '../../core/rules/rules.js';
import type { Bot, Move, RoundResult, View } from '../../core/strategy/types.js';
import type { Program } from '../../core/chunks/entrant.js';
import { DEFAULT_MOVE_TIMEOUT } from '../guard/limits.js';
import { Channel } from './channel.js';
import { lineOf, LineWriter, turnsOf } from './line.js';
import { Keeper, type Link } from './link.js';

/** Enough for every seat of several entrants. Beyond it, the one that has waited longest is stopped. */
const MOST_PROCESSES = 16;

interface GameResult {
  readonly game: number | null;
  readonly side: number;
  readonly scores: readonly number[];
  readonly winner: number;
}

/** A running program, and the game in which it was last asked. */
interface Seated {
  readonly channel: Channel;
  bot?: ProgramBot;
  askedAt: number;
}

const seated = new Map<string, Seated>();
let link: Link | undefined;
let questions = 0;
let realView: View | undefined;
let realGame: number | null = null;

/** Has `next` start and watch this thread's programs. A thread that is given no link starts a keeper of its own. */
export function useLink(next: Link): void {
  link?.port.close();
  link = next;
}

/** Says which game this thread is playing, by its number in the logs. Any other view is of a playout. */
export function announceGame(view: View, game: number | null): void {
  realView = view;
  realGame = game;
}

function dismiss(key: string, link: Link): void {
  seated.get(key)?.channel.close(link);
  seated.delete(key);
}

function start(key: string, program: Program, link: Link): Seated {
  if (seated.size === MOST_PROCESSES) dismiss([...seated].sort(([, a], [, b]) => a.askedAt - b.askedAt)[0][0], link);
  const started = { channel: new Channel(program, link), askedAt: 0 };
  seated.set(key, started);
  return started;
}

/** One seat's bot for one game. */
class ProgramBot implements Bot {
  private lastRound: RoundResult | undefined;
  private place: Pick<GameResult, 'game' | 'side'> | undefined;

  constructor(
    private readonly program: Program,
    private readonly keyOf: (seat: number) => string,
    private readonly writer: LineWriter,
  ) {}

  // These are arrows, since a strategy may take them from the bot, as in `{ ...bot, choose }`.
  readonly choose = (view: View, random: Random): Move => {
    const key = this.keyOf(view.seat);
    link ??= new Keeper().link(DEFAULT_MOVE_TIMEOUT);
    const player = seated.get(key) ?? start(key, this.program, link);
    const game = view === realView ? realGame : null;
    const turns = turnsOf(view);
    const fields = this.writer.fields(view, random, turns, game, this.lastRound);
    const isNew = player.bot !== this;
    const line = lineOf(isNew, fields, isNew ? { lastGame: player.bot?.result() ?? null } : undefined);
    if (view === realView) this.place ??= { game, side: view.side };
    player.bot = this;
    player.askedAt = questions++;
    try {
      return view.move(player.channel.ask(line, turns, link));
    } catch (error) {
      dismiss(key, link);
      throw error;
    }
  };

  readonly onRoundEnd = (result: RoundResult): void => {
    this.lastRound = result;
  };

  /** There is none for a playout, or for a game that a fault cut short. */
  private result(): GameResult | undefined {
    const scores = this.lastRound?.scores ?? [];
    const winner = scores.findIndex((score) => score >= this.writer.rules.target);
    return this.place && winner >= 0 ? { ...this.place, scores, winner } : undefined;
  }
}

/** Makes a program's bots. Those with the same `identity` and seat are played by the same process. */
export function programBots(program: Program, identity: string, params: object): (rules: Rules) => Bot {
  const keys: string[] = [];
  const keyOf = (seat: number): string => (keys[seat] ??= `${identity} ${seat} ${program.folder}`);
  let writer: LineWriter | undefined;
  return (rules) => {
    if (writer?.rules !== rules) writer = new LineWriter(rules, params);
    return new ProgramBot(program, keyOf, writer);
  };
}
