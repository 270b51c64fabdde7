import { Fact, names } from '../rules/payouts.js';
import { earnAfterTurn, earnRow, passesBefore, passesOf, rowForLaying } from './bonuses.js';
import type { Deal } from './deal.js';
import { addTile, handSize, removeTile, Word, type Hands } from './hands.js';
import { Layout } from './layout.js';
import { listMoves } from './moves.js';
import { Ending, Outcome, Source } from './outcome.js';
import { Beat, type Pulse } from './pulse.js';
import { scoreBlock, scoreGoingOut } from './endings.js';
import type { Setup } from './setup.js';
import { isDouble, openingMove, secondHalf, type Move, type TileCode } from './tiles.js';
import { Action } from './turn.js';

/** How the opening tile is settled, which tells every seat something about the others' hands. */
export const enum Lead {
  /** The opener plays any tile. */
  Free,
  /** The best tile dealt, by `leadRank`, must open. */
  BestTile,
  /** Nobody was dealt a double, so the seats draw in turn until one comes. */
  DrawnDouble,
}

/** Where each part of `Round.words` begins, after the hands of eight seats and a boneyard. */
export const enum Part {
  Ends = 9 * 16,
  Moves = Ends + 28,
  /** A hand of 91 tiles has fewer moves than this, even on 28 ends. */
  Turns = Moves + 13 * 28 + 3,
}

/** Where the rounds that nobody watches, such as a search's, beat. */
const UNWATCHED: Pulse = new Int32Array(Beat.Count);

/** One round in progress, hidden tiles and all. It is reused from round to round, and allocates nothing. */
export class Round {
  /** The hands, ends, moves and turns are parts of this one array, which a tight loop can hold in one register. */
  readonly words: Int32Array;
  readonly hands: Hands;
  readonly layout: Layout;
  readonly outcome: Outcome;
  /** The boneyard is the tail of this, as many tiles as its hand holds, with the next to be drawn first. */
  readonly order: Uint8Array;
  /** The legal moves of `seat`, as `findMoves` left them. */
  readonly moves: Int32Array;
  moveCount = 0;
  readonly turns: Int32Array;
  turnCount = 0;
  /** Counted from 1. */
  number = 0;
  /** The round bonus that this round plays for. */
  bonus = 0;
  lead = Lead.Free;
  /** The tile that must open, or -1. */
  forcedOpening: TileCode = -1;
  seat = 0;
  opener = 0;
  /** The seat that laid the last tile, or -1. */
  lastToLay = -1;
  /** How many turns were draws and passes. */
  idleTurns = 0;
  /** For notation alone: by turn, the tile laid against, up to the last turn that took a later interchangeable end. */
  against: readonly TileCode[] | undefined = undefined;
  pulse = UNWATCHED;

  constructor(readonly setup: Setup) {
    const words = new Int32Array(Part.Turns + (setup.tileCount + 1) * (setup.players + 1));
    this.words = words;
    this.hands = words.subarray(0, (setup.players + 1) << 4);
    this.layout = new Layout(setup, words.subarray(Part.Ends, Part.Moves));
    this.moves = words.subarray(Part.Moves, Part.Turns);
    this.turns = words.subarray(Part.Turns);
    this.outcome = new Outcome(setup);
    this.order = new Uint8Array(setup.tileCount);
  }

  get over(): boolean {
    return this.outcome.ending !== Ending.None;
  }

  get tilesLaid(): number {
    return this.turnCount - this.idleTurns;
  }

  get boneyardSize(): number {
    return handSize(this.hands, this.setup.players);
  }

  get canDraw(): boolean {
    return this.boneyardSize > this.setup.undrawable;
  }

  begin(deal: Deal, seat: number, lead: Lead, forcedOpening: TileCode): void {
    this.hands.set(deal.hands);
    if (this.boneyardSize > 0) this.order.set(deal.order);
    this.layout.clear();
    this.outcome.beginRound();
    this.seat = this.opener = seat;
    this.lead = lead;
    this.forcedOpening = forcedOpening;
    this.lastToLay = -1;
    this.turnCount = this.idleTurns = 0;
    // A free lead's moves are simply the hand as dealt, so they are listed here, once.
    const dealt = (this.moveCount = lead === Lead.Free ? handSize(this.hands, seat) : 0);
    for (let held = 0; held < dealt; held++) this.moves[held] = openingMove(deal.order[seat * dealt + held]);
  }

  copyFrom(other: Round): void {
    for (let turn = 0; turn < other.turnCount; turn++) this.turns[turn] = other.turns[turn];
    this.order.set(other.order);
    this.against = other.against;
    this.rewindTo(other);
  }

  /** A quicker `copyFrom`, for an `earlier` position that this round was copied from and has only played on from. */
  rewindTo(earlier: Round): void {
    this.hands.set(earlier.hands);
    this.layout.copyFrom(earlier.layout);
    this.outcome.copyFrom(earlier.outcome);
    for (let i = 0; i < earlier.moveCount; i++) this.moves[i] = earlier.moves[i];
    this.moveCount = earlier.moveCount;
    this.turnCount = earlier.turnCount;
    this.number = earlier.number;
    this.bonus = earlier.bonus;
    this.lead = earlier.lead;
    this.forcedOpening = earlier.forcedOpening;
    this.seat = earlier.seat;
    this.opener = earlier.opener;
    this.lastToLay = earlier.lastToLay;
    this.idleTurns = earlier.idleTurns;
  }

  /** Lays a legal move, then makes the forced draws and passes that follow it. */
  play(move: Move): void {
    this.lay(move);
    this.advance();
  }

  /** Draws and passes until the seat to move has a legal move, or the round is over. */
  advance(): void {
    while (!this.over) {
      if (this.findMoves() > 0) return;
      this.drawOrPass();
    }
    this.moveCount = 0;
  }

  findMoves(): number {
    const { moves, hands, seat, layout } = this;
    if (this.tilesLaid > 0) {
      // The two long sides of an opening double are interchangeable, though only the second to be covered counts.
      this.moveCount = listMoves(moves, hands, seat, layout, this.showsLoneDouble() ? 1 : layout.endCount);
    } else if (this.lead !== Lead.Free) {
      moves[0] = openingMove(this.forcedOpening);
      this.moveCount = +(this.forcedOpening >= 0);
    }
    return this.moveCount;
  }

  drawOrPass(): void {
    if (this.canDraw) this.draw();
    else this.pass();
  }

  isLegal(move: unknown): move is Move {
    let found = 0;
    for (let i = 0; i < this.moveCount; i++) found |= +(this.moves[i] === move);
    return found !== 0;
  }

  /** What a legal move scores as it is laid. */
  pointsFor(move: Move): number {
    const { setup } = this;
    if (!setup.scoresInPlay) return 0;
    let points = this.countPoints(move) + (this.lastToLay === this.seat ? setup.passBonus : 0);
    if (!setup.scoresIntricately) return points;
    if (setup.onLay) points += setup.onLay.rows[rowForLaying(this, setup.onLay, move)];
    return this.outcome.isOvershoot(this.seat & setup.sideMask, points) ? 0 : points;
  }

  /** Call it before the tile is laid. */
  private earnForLaying(move: Move): void {
    const { outcome, setup } = this;
    if (setup.multiple > 0) outcome.earn(Source.Count, this.countPoints(move));
    if (this.lastToLay === this.seat) outcome.earnAmount(Source.PassBonus);
    if (setup.onLay) earnRow(this, setup.onLay, rowForLaying(this, setup.onLay, move));
  }

  lay(move: Move): void {
    const { hands, seat, setup } = this;
    if (setup.scoresInPlay) this.earnForLaying(move);
    const passes = setup.onOut ? passesBefore(this) : 0;
    this.turns[this.turnCount++] = (seat << 12) | move;
    removeTile(hands, seat, move);
    hands[(seat << 4) | Word.Opened] |= 1 << secondHalf(move);
    const goesOut = handSize(hands, seat) === 0;
    if (goesOut) scoreGoingOut(this, move);
    this.layout.lay(move);
    this.lastToLay = seat;
    if (goesOut && setup.onOut) earnAfterTurn(this, setup.onOut, seat & setup.sideMask, passes);
    if (goesOut || setup.scoresInPlay) this.outcome.endTurn(seat & setup.sideMask);
    this.nextSeat();
  }

  draw(): void {
    const { seat } = this;
    this.turns[this.turnCount++] = (seat << 12) | Action.Draw;
    const tile = this.takeTile(seat, this.layout.numbers());
    if (this.tilesLaid > 0) return;
    if (isDouble(tile)) {
      this.forcedOpening = tile;
      this.opener = seat;
    } else {
      this.nextSeat();
    }
  }

  /** What a draw does to the hands, when the ends show these `numbers`. The caller lists the turn. */
  takeTile(seat: number, numbers: number): TileCode {
    const { hands, order } = this;
    const tile = order[order.length - this.boneyardSize];
    this.idleTurns++;
    removeTile(hands, this.setup.players, tile);
    addTile(hands, seat, tile);
    // A tile that fits is laid at once. One that is kept may carry any number but those on the ends.
    const fits = ((numbers >> (tile >> 4)) | (numbers >> (tile & 15))) & 1;
    hands[(seat << 4) | Word.Lacks] = (hands[(seat << 4) | Word.Lacks] & (0 - fits)) | numbers;
    return tile;
  }

  pass(): void {
    const { seat, setup } = this;
    this.turns[this.turnCount++] = (seat << 12) | Action.Pass;
    this.hands[(seat << 4) | Word.Lacks] |= this.layout.numbers();
    this.idleTurns++;
    // When the turn has come back to the seat that laid the last tile, every other seat has passed.
    if (seat === this.lastToLay) this.block();
    else if (setup.scoresPasses) this.scorePass();
    this.nextSeat();
  }

  private nextSeat(): void {
    const next = this.seat + 1;
    this.seat = next & ((next - this.setup.players) >> 31);
  }

  private showsLoneDouble(): boolean {
    const { ends } = this.layout;
    return this.tilesLaid === 1 && (ends[0] & 15) === (ends[1] & 15);
  }

  private countPoints(move: Move): number {
    return this.setup.countPoints[this.layout.countAfter(move)];
  }

  private scorePass(): void {
    const { outcome, setup } = this;
    const side = this.lastToLay & setup.sideMask;
    const passer = this.seat & setup.sideMask;
    const passes = passesBefore(this) + 1;
    if (this.tilesLaid === 1 && passes === 1)
      outcome.earnAmount(Source.OpeningPassBonus, this.showsLoneDouble() ? 1 : 2);
    if (setup.onPass && passer !== side) {
      earnAfterTurn(
        this,
        setup.onPass,
        side,
        passes,
        names(setup.named, Fact.side_passes) ? passesOf(this, passer) : 0,
      );
    }
    outcome.endTurn(side);
  }

  private block(): void {
    const { outcome, setup } = this;
    scoreBlock(this);
    if (outcome.winningSide < 0) return;
    if (setup.onBlock) earnAfterTurn(this, setup.onBlock, outcome.winningSide, setup.players);
    outcome.endTurn(outcome.winningSide);
  }
}
