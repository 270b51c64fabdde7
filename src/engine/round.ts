import type { Deal } from './deal.js';
import { addTile, handSize, newHands, removeTile, Word, type Hands } from './hands.js';
import { Layout } from './layout.js';
import { listMoves, listOpenings, listTwoEndMoves, newMoveList } from './moves.js';
import { Ending, Outcome, Source } from './outcome.js';
import { scoreBlock, scoreGoingOut } from './scoring.js';
import type { Setup } from './setup.js';
import { isDouble, openingMove, secondHalf, type Move, type Tile } from './tiles.js';

/** How the opening tile is settled, which tells every seat something about the others' hands. */
export const enum Lead {
  /** The opener plays any tile. */
  Free,
  /** The best tile dealt, by `leadRank`, must open. */
  BestTile,
  /** Nobody was dealt a double, so the seats draw in turn until one comes. */
  DrawnDouble,
}

/** An entry of `turns` is `seat << 12 | action`, the action being a move or one of these. */
export const enum Action {
  Pass = 0,
  Draw = 1,
}

export function seatOfTurn(turn: number): number {
  return turn >> 12;
}

export function actionOfTurn(turn: number): Move | Action {
  return turn & 0xfff;
}

/** One round in progress, hidden tiles and all. It is reused from round to round, and allocates nothing. */
export class Round {
  readonly hands: Hands;
  readonly layout: Layout;
  readonly outcome: Outcome;
  /** The boneyard is the tail of this, as many tiles as its hand holds, with the next to be drawn first. */
  readonly order: Uint8Array;
  /** The legal moves of `seat`, as `findMoves` left them. */
  readonly moves = newMoveList();
  moveCount = 0;
  readonly turns: Int32Array;
  turnCount = 0;
  /** Counted from 1. */
  number = 0;
  /** The round bonus that this round plays for. */
  bonus = 0;
  lead = Lead.Free;
  /** The tile that must open, or -1. */
  forcedOpening: Tile = -1;
  seat = 0;
  opener = 0;
  /** The seat that laid the last tile, or -1. */
  lastToLay = -1;
  tilesLaid = 0;
  passesRunning = 0;

  constructor(readonly setup: Setup) {
    this.hands = newHands(setup.players);
    this.layout = new Layout(setup);
    this.outcome = new Outcome(setup);
    this.order = new Uint8Array(setup.tileCount);
    this.turns = new Int32Array((setup.tileCount + 1) * (setup.players + 1));
  }

  get over(): boolean {
    return this.outcome.ending !== Ending.None;
  }

  get boneyardSize(): number {
    return handSize(this.hands, this.setup.players);
  }

  get canDraw(): boolean {
    return this.boneyardSize > this.setup.undrawable;
  }

  begin(deal: Deal, seat: number, lead: Lead, forcedOpening: Tile): void {
    this.hands.set(deal.hands);
    if (this.boneyardSize > 0) this.order.set(deal.order);
    this.layout.clear();
    this.outcome.beginRound();
    this.seat = this.opener = seat;
    this.lead = lead;
    this.forcedOpening = forcedOpening;
    this.lastToLay = -1;
    this.turnCount = this.tilesLaid = this.passesRunning = 0;
  }

  copyFrom(other: Round): void {
    for (let turn = 0; turn < other.turnCount; turn++) this.turns[turn] = other.turns[turn];
    this.order.set(other.order);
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
    this.tilesLaid = earlier.tilesLaid;
    this.passesRunning = earlier.passesRunning;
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
      if (this.canDraw) this.draw();
      else this.pass();
    }
    this.moveCount = 0;
  }

  findMoves(): number {
    const { layout } = this;
    return (this.moveCount =
      layout.endCount === 2 && this.tilesLaid > 1
        ? listTwoEndMoves(this.moves, this.hands, this.seat, layout.ends[0], layout.ends[1])
        : this.findUnusualMoves());
  }

  isLegal(move: unknown): move is Move {
    let found = 0;
    for (let i = 0; i < this.moveCount; i++) found |= +(this.moves[i] === move);
    return found !== 0;
  }

  /** What a legal move scores as it is laid. */
  pointsFor(move: Move): number {
    if (!this.setup.scoresInPlay) return 0;
    return this.countPoints(move) + (this.lastToLay === this.seat ? this.setup.passBonus : 0);
  }

  lay(move: Move): void {
    const { hands, seat, setup } = this;
    this.turns[this.turnCount++] = (seat << 12) | move;
    removeTile(hands, seat, move);
    hands[(seat << 4) | Word.Opened] |= 1 << secondHalf(move);
    if (setup.scoresInPlay) this.scoreInPlay(move);
    if (handSize(hands, seat) === 0) scoreGoingOut(this, move);
    this.layout.lay(move);
    this.lastToLay = seat;
    this.tilesLaid++;
    this.passesRunning = 0;
    this.nextSeat();
  }

  draw(): void {
    const { hands, seat } = this;
    const tile = this.order[this.order.length - this.boneyardSize];
    this.turns[this.turnCount++] = (seat << 12) | Action.Draw;
    removeTile(hands, this.setup.players, tile);
    addTile(hands, seat, tile);
    if (this.tilesLaid > 0) {
      // A tile that fits is laid at once. One that is kept may carry any number but those on the ends.
      const ends = this.layout.numbers();
      const fits = (((1 << (tile >> 4)) | (1 << (tile & 15))) & ends) !== 0;
      hands[(seat << 4) | Word.Lacks] = fits ? hands[(seat << 4) | Word.Lacks] | ends : ends;
    } else if (isDouble(tile)) {
      this.forcedOpening = tile;
      this.opener = seat;
    } else {
      this.nextSeat();
    }
  }

  pass(): void {
    const { seat, setup } = this;
    this.turns[this.turnCount++] = (seat << 12) | Action.Pass;
    this.hands[(seat << 4) | Word.Lacks] |= this.layout.numbers();
    this.passesRunning++;
    if (this.tilesLaid === 1 && this.passesRunning === 1 && setup.openingPassBonus > 0) this.scoreOpeningPass();
    if (this.passesRunning === setup.players) scoreBlock(this);
    this.nextSeat();
  }

  private nextSeat(): void {
    const next = this.seat + 1;
    this.seat = next & -(next !== this.setup.players);
  }

  private findUnusualMoves(): number {
    const { moves, hands, seat, layout } = this;
    // The two long sides of an opening double are interchangeable, though only the second to be covered counts.
    if (this.tilesLaid > 0) return listMoves(moves, hands, seat, layout, this.showsLoneDouble() ? 1 : layout.endCount);
    if (this.lead === Lead.Free) return listOpenings(moves, hands, seat, this.setup.maxPip);
    if (this.forcedOpening < 0) return 0;
    moves[0] = openingMove(this.forcedOpening);
    return 1;
  }

  private showsLoneDouble(): boolean {
    const { ends } = this.layout;
    return this.tilesLaid === 1 && (ends[0] & 15) === (ends[1] & 15);
  }

  private countPoints(move: Move): number {
    const { multiple } = this.setup;
    if (multiple === 0) return 0;
    const count = this.layout.countAfter(move);
    return count & -((multiple === 5 ? count % 5 : count % 3) === 0);
  }

  private scoreInPlay(move: Move): void {
    const side = this.seat & this.setup.sideMask;
    this.outcome.add(side, Source.Count, this.countPoints(move));
    if (this.lastToLay === this.seat) this.outcome.add(side, Source.PassBonus, this.setup.passBonus);
    this.outcome.endIfAtTarget(side);
  }

  private scoreOpeningPass(): void {
    const { openingPassBonus, sideMask } = this.setup;
    const side = this.opener & sideMask;
    this.outcome.add(side, Source.OpeningPassBonus, this.showsLoneDouble() ? openingPassBonus : 2 * openingPassBonus);
    this.outcome.endIfAtTarget(side);
  }
}
