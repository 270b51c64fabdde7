import { countBits, handSize, lackedNumbers, nthBit, rowOf, tilesOf, unseenRow } from '../engine/hands.js';
import { Layout } from '../engine/layout.js';
import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { countOf, LayoutReader, type ShownLayout } from '../engine/shown-layout.js';
import { firstHalf, pipsOf, secondHalf, tileOfMove } from '../engine/tiles.js';
import { Transcript, type Turn } from '../engine/transcript.js';
import { shown } from '../text/errors.js';
import { playableAfter, Weigher, type Weights } from '../playbook/features.js';
import { Sight } from '../playbook/sight.js';
import { sampleRound } from '../search/workspace.js';
import type { Model } from '../learning/model.js';
import { SCORE_UNIT } from '../learning/scorer.js';
import { checkIndex, checkModel, checkRandom, notAMove } from './checks.js';
import { playouts, tabulateOdds } from './playouts.js';
import type { Registry } from './policy.js';
import type { Move, Odds, PlayoutOptions, Prospects, Tile, View, World } from './types.js';
import { lendSight } from './view-scores.js';
import { readWeights } from './weights.js';
import { halvesOf, SampledWorld } from './world.js';

/** Up to this many moves, the tied ones fit in the bits of one row. */
const FEW_MOVES = 13;

/** Every move is at least this, so an index passed by mistake is caught without a search of the list. */
const LOWEST_MOVE = 256;

type Scorer = (move: Move, index: number) => number;

/** A number is only compared with itself, which spares a whole one its conversion to a float. */
function isScore(score: number): boolean {
  return typeof score === 'number' ? score === score : score >= -Infinity;
}

function notAScore(score: unknown): TypeError {
  return new TypeError(`view.best needs a number for each move's score, not ${shown(score)}.`);
}

/** The view of whichever seat is to move. The round is private, and with it every hidden tile. */
export class SeatView implements View {
  readonly #round: Round;
  readonly #streams: readonly Random[];
  readonly #registry: Registry;
  #transcript: Transcript | undefined;
  #reader: LayoutReader | undefined;
  #weigher: Weigher | undefined;
  #sight: Sight | undefined;
  #scratch: Layout | undefined;

  /** `streams` break ties, one for each seat. */
  constructor(round: Round, streams: readonly Random[], registry: Registry) {
    this.#registry = registry;
    this.#round = round;
    this.#streams = streams;
    lendSight(this, () => (this.#sight ??= new Sight(round)));
  }

  get moveCount(): number {
    return this.#round.moveCount;
  }

  move(index: number): Move {
    return this.#round.moves[checkIndex(index, this.#round.moveCount, 'view.move needs an index')];
  }

  pips(move: Move): number {
    if (!(move >= LOWEST_MOVE)) throw notAMove(move, 'view.pips');
    return pipsOf(move);
  }

  points(move: Move): number {
    if (!(move >= LOWEST_MOVE)) throw notAMove(move, 'view.points');
    return this.#round.pointsFor(move);
  }

  tile(move: Move): Tile {
    return halvesOf(tileOfMove(this.#legal(move, 'view.tile')));
  }

  covers(move: Move): number {
    return firstHalf(this.#legal(move, 'view.covers'));
  }

  opens(move: Move): number {
    return secondHalf(this.#legal(move, 'view.opens'));
  }

  endsAfter(move: Move): number[] {
    const layout = (this.#scratch ??= new Layout(this.#round.setup));
    layout.copyFrom(this.#round.layout);
    layout.lay(this.#legal(move, 'view.endsAfter'));
    return layout.shown();
  }

  countAfter(move: Move): number {
    const { setup, layout } = this.#round;
    this.#legal(move, 'view.countAfter');
    return setup.keepsCount ? layout.countAfter(move) : countOf(this.layoutAfter(move));
  }

  layoutAfter(move: Move): ShownLayout {
    return this.#pictured().after(this.#legal(move, 'view.layoutAfter'));
  }

  playableAfter(move: Move): number {
    if (!(move >= LOWEST_MOVE)) throw notAMove(move, 'view.playableAfter');
    return playableAfter(this.#round, move);
  }

  weigh(move: Move, weights: Partial<Weights>): number {
    return (this.#weigher ??= new Weigher(this.#round)).weigh(this.#legal(move, 'view.weigh'), readWeights(weights));
  }

  judge(model: Model): number[] {
    const round = this.#unfinished('view.judge');
    checkModel(model, round, 'view.judge');
    const scores = model.score(round);
    const judged = new Array<number>(round.moveCount);
    for (let index = 0; index < judged.length; index++) judged[index] = scores[index] * SCORE_UNIT;
    return judged;
  }

  notation(move: Move): string {
    return this.#spelled().notation(this.#legal(move, 'view.notation'));
  }

  best(scoreOf: Scorer): Move {
    const { moves, moveCount } = this.#round;
    if (moveCount > FEW_MOVES || moveCount === 0) return this.#bestOfMany(scoreOf);
    let top = scoreOf(moves[0], 0);
    let tied = 1;
    for (let index = 1; index < moveCount; index++) {
      const score = scoreOf(moves[index], index);
      if (!isScore(score)) throw notAScore(score);
      // Which move leads is unpredictable, so masks cost less than branches.
      tied = (tied & (+(score > top) - 1)) | (+(score >= top) << index);
      const areWhole = (score | 0) === score && (top | 0) === top;
      top = areWhole ? top ^ ((top ^ score) & (+(score <= top) - 1)) : Math.max(top, score);
    }
    if (!isScore(top)) throw notAScore(top);
    return moves[(tied & (tied - 1)) === 0 ? 31 - Math.clz32(tied) : nthBit(tied, this.#breakTie(countBits(tied)))];
  }

  get seat(): number {
    return this.#round.seat;
  }

  get side(): number {
    return this.#round.seat & this.#round.setup.sideMask;
  }

  get round(): number {
    return this.#round.number;
  }

  get scores(): number[] {
    return Array.from(this.#round.outcome.scores);
  }

  get hand(): Tile[] {
    return tilesOf(this.#round.hands, this.#round.seat).map(halvesOf);
  }

  get unseen(): Tile[] {
    const { hands, setup, seat } = this.#round;
    const tiles: Tile[] = [];
    for (let high = 0; high <= setup.maxPip; high++) {
      const row = unseenRow(hands, setup.players, seat, high);
      for (let low = 0; low <= high; low++) if ((row >> low) & 1) tiles.push([high, low]);
    }
    return tiles;
  }

  get ends(): number[] {
    return this.#round.layout.shown();
  }

  get count(): number {
    // The engine knows what its ends count only where they score.
    const { setup, layout } = this.#round;
    if (setup.keepsCount) return layout.count();
    return setup.rules.spinner === 'none' ? this.#spelled().lineCount() : countOf(this.layout);
  }

  get layout(): ShownLayout {
    return this.#pictured().now();
  }

  handSize(seat: number): number {
    const { hands, setup } = this.#round;
    return handSize(hands, checkIndex(seat, setup.players, 'view.handSize needs a seat'));
  }

  get boneyardSize(): number {
    return this.#round.boneyardSize;
  }

  get history(): Turn[] {
    return this.#spelled().turns();
  }

  lacks(seat: number, number: number): boolean {
    const { hands, setup, seat: mover } = this.#round;
    const lacked = lackedNumbers(hands, checkIndex(seat, setup.players, 'view.lacks needs a seat'));
    if (((lacked >> checkIndex(number, setup.maxPip + 1, 'view.lacks needs a number')) & 1) === 0) return false;
    // The seat to move may have just drawn a tile that fits, and not yet laid it.
    return seat !== mover || rowOf(hands, mover, number) === 0;
  }

  sample(random: Random, options?: { readonly odds?: Odds }): World {
    const round = this.#searchable(random, 'view.sample');
    if (options && typeof options !== 'object') throw new TypeError('view.sample takes its options as { odds }.');
    const odds = options?.odds;
    const guess = sampleRound(round, random, odds && tabulateOdds(round, odds, 'view.sample'));
    return new SampledWorld(guess, {
      random,
      registry: this.#registry,
      viewOf: (world, luck) => this.#viewOf(world, luck),
    });
  }

  playouts(options: PlayoutOptions, random: Random): number[] {
    const means = this.#playOut(options, random, 'view.playouts');
    return options.value === 'game' ? means.slice(means.length / 2) : means;
  }

  prospects(options: PlayoutOptions, random: Random): Prospects {
    const margins = this.#playOut({ ...options, value: 'game' }, random, 'view.prospects');
    return { margins, chances: margins.splice(margins.length / 2) };
  }

  #playOut(options: PlayoutOptions, random: Random, caller: string): number[] {
    return playouts(this.#searchable(random, caller), options, random, this.#registry, (playout, luck) =>
      this.#viewOf(playout, luck),
    );
  }

  #viewOf(round: Round, random: Random): SeatView {
    return new SeatView(round, new Array<Random>(round.setup.players).fill(random), this.#registry);
  }

  #bestOfMany(scoreOf: Scorer): Move {
    const moves = Array.from(this.#unfinished('view.best').moves.subarray(0, this.moveCount));
    const scores = moves.map((move, index) => scoreOf(move, index));
    for (const score of scores) if (!isScore(score)) throw notAScore(score);
    const top = Math.max(...scores);
    const tied = moves.filter((_, index) => scores[index] >= top);
    return tied[this.#breakTie(tied.length)];
  }

  #breakTie(ties: number): number {
    return ties > 1 ? this.#streams[this.#round.seat].int(ties) : 0;
  }

  #spelled(): Transcript {
    return (this.#transcript ??= new Transcript(this.#round));
  }

  #pictured(): LayoutReader {
    return (this.#reader ??= new LayoutReader(this.#round));
  }

  #legal(move: Move, caller: string): Move {
    if (!this.#round.isLegal(move)) throw notAMove(move, caller);
    return move;
  }

  #unfinished(caller: string): Round {
    if (this.#round.over) throw new Error(`${caller} needs a seat to move, and this round is over.`);
    return this.#round;
  }

  #searchable(random: Random | undefined, caller: string): Round {
    checkRandom(random, caller);
    return this.#unfinished(caller);
  }
}
