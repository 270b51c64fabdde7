import type { Random } from '../engine/random.js';
import type { ShownLayout } from '../engine/shown-layout.js';
import type { Turn } from '../engine/transcript.js';
import type { Model } from '../learning/model.js';
import type { Rules } from '../rules/rules.js';
import type { Weights } from '../playbook/features.js';

/** A legal move. It is opaque: take it from the view, and ask the view about it. */
export type Move = number;

/** A tile's halves, the higher first. */
export type Tile = readonly [high: number, low: number];

/** All that the seat to move can know. It is valid only during `choose`. */
export interface View {
  readonly moveCount: number;
  /** The legal move at `index`, from 0 to `moveCount - 1`. */
  move(index: number): Move;
  pips(move: Move): number;
  /** What the move scores as it is laid. Going out is not counted. */
  points(move: Move): number;
  tile(move: Move): Tile;
  /** The number that the tile is laid against; an opening tile's higher half. */
  covers(move: Move): number;
  /** The tile's other half. */
  opens(move: Move): number;
  /** The numbers on the open ends once the move is laid. */
  endsAfter(move: Move): number[];
  /** The count once the move is laid. */
  countAfter(move: Move): number;
  layoutAfter(move: Move): ShownLayout;
  /** How many of the seat's other tiles fit an open end once the move is laid. */
  playableAfter(move: Move): number;
  /** The sum of the move's features, each times its weight. A feature that is left out weighs nothing. */
  weigh(move: Move, weights: Partial<Weights>): number;
  /** By move index, a trained model's score. Its chance of playing a move in training was in proportion to e to that. */
  judge(model: Model): number[];
  /** The move as a game record writes it, such as `6-3@6-6`. */
  notation(move: Move): string;
  /** The move with the highest score, ties broken at random. `scoreOf` is called once a move, in order. */
  best(scoreOf: (move: Move, index: number) => number): Move;

  readonly seat: number;
  readonly side: number;
  /** Counted from 1. */
  readonly round: number;
  /** By side, with what this round has scored so far. */
  readonly scores: number[];
  readonly hand: Tile[];
  /** The tiles that are neither in the hand nor on the table, in the set's order. */
  readonly unseen: Tile[];
  /** The numbers on the open ends; none before the opening tile. */
  readonly ends: number[];
  /** The sum of the open ends, as games that score it count them, in every game. */
  readonly count: number;
  readonly layout: ShownLayout;
  handSize(seat: number): number;
  readonly boneyardSize: number;
  /** This round's turns so far. */
  readonly history: Turn[];
  /** Whether the seat's passes and draws show that it holds no tile with this number. */
  lacks(seat: number, number: number): boolean;

  /** A full position, drawn from those that fit what the seat knows: evenly, or by the odds. */
  sample(random: Random, options?: { readonly odds?: Odds }): World;
  /** By move index, the mean margin of the round's points when every move is played out on the same sampled worlds. */
  playouts(options: PlayoutOptions, random: Random): number[];
  /** The margins and the chances of winning the game, from one set of playouts. */
  prospects(options: Omit<PlayoutOptions, 'value'>, random: Random): Prospects;
}

/** By move index. */
export interface Prospects {
  readonly margins: readonly number[];
  readonly chances: readonly number[];
}

/**
 * How likely a seat is to hold an unseen tile, against the boneyard's 1; it is kept within 0.001 and 1,000. Worlds are
 * then drawn in proportion to the product over their hands, and not evenly.
 */
export type Odds = (seat: number, tile: Tile) => number;

export interface PlayoutOptions {
  /** How many worlds to draw. */
  readonly samples: number;
  /** Plays every seat to the end of the round: a strategy, or a built-in one as on the command line. */
  readonly policy: Strategy | string;
  readonly odds?: Odds;
  /**
   * What a playout is worth, from the round's points of this side and of the best other; or `'game'`, for the side's
   * chance of winning the game from there. The default is the margin.
   */
  readonly value?: ((own: number, other: number) => number) | 'game';
  /** Plays out only these moves, and answers in their order. The default is every legal move. */
  readonly moves?: readonly Move[];
  /** Weighs each world by how likely this model or playbook, with the other seats' hands there, was to play as they have. */
  readonly readBy?: Model | Strategy | string;
  /** With `readBy`, draws this many worlds for each sample, and plays out those that are picked by their weights. */
  readonly sift?: number;
  /** Tries every move at this seat's next choice too, and counts the best wherever that choice looks the same. */
  readonly lookAhead?: boolean;
  /** Takes a world's margins from `world.solve` with this limit, and plays out only the worlds that are past it. */
  readonly solveWithin?: number;
}

/** One guess at the hidden tiles, which can be played on to the end of the round. */
export interface World {
  /** The view of the seat to move. */
  readonly view: View;
  readonly over: boolean;
  /** Lays a move of the seat to move, and makes the forced draws and passes that follow. */
  play(move: Move): void;
  /** Plays every seat by the policy to the end of the round. */
  playOut(policy: Strategy | string, random: Random): void;
  /**
   * By move index, the round's exact margin with all tiles open and the other sides allied against the mover's. It is
   * null if the search would lay more than `limit` tiles, which is 5,000,000 unless given.
   */
  solve(limit?: number): number[] | null;
  hand(seat: number): Tile[];
  /** For transposition tables: worlds with one key have the same points, and the same ways to play on. */
  readonly key: string;
  clone(): World;
  copyFrom(other: World): void;
  /** All that the side has scored in this round. */
  points(side: number): number;
}

export interface RoundResult {
  readonly round: number;
  readonly end: 'out' | 'blocked' | 'target';
  /** The side that won the round. */
  readonly winner: number | null;
  /** By side, all that it scored in the round. */
  readonly points: readonly number[];
  readonly scores: readonly number[];
  /** By seat, the pips left in its hand. */
  readonly pipsLeft: readonly number[];
  readonly history: readonly Turn[];
}

/** One seat's player for one game. */
export interface Bot {
  /** Called only when there is more than one legal move. */
  choose(view: View, random: Random): Move;
  onRoundEnd?(result: RoundResult): void;
  /**
   * For a bot too slow to play every turn of `advise`'s and `analyze`'s playouts. It is asked once for a position, and
   * returns what gives `view.prospects` over so many fresh worlds. From margins alone, the chances are rough.
   */
  appraise?(view: View, random: Random): (samples: number) => Prospects | number[];
}

interface ParamBase {
  /** One line for `capicu strategies`. */
  readonly description?: string;
  /** `false` keeps the parameter out of `capicu tune`'s search. */
  readonly tune?: boolean;
}

export interface NumberParam extends ParamBase {
  readonly type?: 'number' | 'integer';
  readonly default: number;
  readonly min?: number;
  readonly max?: number;
}

export interface ChoiceParam extends ParamBase {
  readonly type?: 'choice';
  readonly default: string | number | boolean;
  readonly choices: readonly (string | number | boolean)[];
}

export interface StrategyParam extends ParamBase {
  readonly type: 'strategy';
  /** An entrant as on the command line, such as `pip-dump`. */
  readonly default: string;
}

export interface ModelParam extends ParamBase {
  readonly type: 'model';
  /** The path of a model.json, or a shipped model's name. The default, `auto`, is the one that suits the rules, if any. */
  readonly default?: string;
}

export type Param = NumberParam | ChoiceParam | StrategyParam | ModelParam;

export type Params = Readonly<Record<string, Param>>;

type ValueOf<P extends Param> = P extends StrategyParam
  ? Strategy
  : P extends ModelParam
    ? Model | undefined
    : P extends ChoiceParam
      ? P['choices'][number]
      : number;

/** What `create` receives: each parameter's value, a strategy's being ready to use as a policy. */
export type ParamValues<P extends Params = Params> = { readonly [Name in keyof P]: ValueOf<P[Name]> };

export interface Strategy<P extends Params = Params> {
  /** For messages and `capicu strategies`. The default is the file's path. */
  readonly name?: string;
  readonly description?: string;
  readonly params?: P;
  /** Defaults that suit these rules better than the declared ones. */
  defaults?(rules: Rules): Readonly<Record<string, number | string | boolean>>;
  /** Called once for each seat and game. */
  create(params: ParamValues<P>, rules: Rules): Bot;
}

/** A strategy file that wraps a program, to give it a name and parameters. */
export interface ProgramStrategy<P extends Params = Params> extends Omit<Strategy<P>, 'create'> {
  /** A shell command, which runs in the file's folder. */
  readonly exec: string;
}
