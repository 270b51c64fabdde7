import { handSize, holds, rowOf } from '../engine/hands.js';
import { Layout } from '../engine/layout.js';
import { Lead, type Round } from '../engine/round.js';
import { Action, actionOfTurn, seatOfTurn } from '../engine/turn.js';
import type { Setup } from '../engine/setup.js';
import { fullSet, leadRank, tileOf, tileOfMove, type TileCode } from '../engine/tiles.js';
import { ANY_RANK, Holding } from './holding.js';

/** 0-0 is the lowest double, and every double outranks every other tile. */
export const BELOW_DOUBLES = leadRank(tileOf(0, 0)) - 1;

/** By the number of tiles in the other hands, a weight so small that a product of that many only just fits a double. */
const LEAST_WEIGHTS = Float64Array.from(
  { length: 92 },
  (_, tiles) => 1 / Number(1n << BigInt(Math.floor(1000 / (tiles + 1)))),
);

export function dealtCeiling({ lead, forcedOpening }: Round): number {
  if (lead === Lead.BestTile) return leadRank(forcedOpening);
  return lead === Lead.DrawnDouble ? BELOW_DOUBLES : ANY_RANK;
}

/**
 * Where the hidden tiles can be, as the seat to move sees it. It reads the turns, the lead, the sizes of the hands and
 * that seat's own tiles, and nothing else. A guess is a *row* of tiles: the other hands in seat order, then the boneyard.
 */
export class Beliefs {
  /** The other seats' hands. */
  readonly others: Holding[] = [];
  /** The hidden tiles that some other seat may hold. */
  readonly loose: Uint8Array;
  looseCount = 0;
  /** The hidden tiles that can only be in the boneyard. */
  readonly buried: Uint8Array;
  buriedCount = 0;
  /** Where the boneyard begins in a row. */
  boneyardStart = 0;
  readonly #holdings: Holding[];
  readonly #set: readonly TileCode[];
  private readonly laid = new Uint8Array(256);
  private readonly layout: Layout;
  /** The facts last read, in the order that `notice` lists them. */
  readonly #facts: number[] = [];
  #factCount = 0;
  #changed = false;
  #hasOdds = false;

  constructor(private readonly setup: Setup) {
    this.#holdings = Array.from({ length: setup.players }, (_, seat) => new Holding(seat, setup.tileCount));
    this.#set = fullSet(setup.maxPip);
    this.loose = new Uint8Array(setup.tileCount);
    this.buried = new Uint8Array(setup.tileCount);
    this.layout = new Layout(setup);
  }

  /** Brings the beliefs up to `round`, and says whether that took any work. */
  update(round: Round): boolean {
    if (!this.#notice(round)) return false;
    this.#readTurns(round);
    this.#placeHands(round);
    this.#sortHidden(round);
    for (const holding of this.others) holding.settle(this.loose, this.looseCount);
    return true;
  }

  /** Takes in `odds` by `seat << 8 | tile`, or their absence, and says whether any weight has changed. Call it after `update`. */
  weigh(odds: Float64Array | undefined): boolean {
    if (!odds && !this.#hasOdds) return false;
    this.#hasOdds = odds !== undefined;
    const least = LEAST_WEIGHTS[this.boneyardStart];
    let changed = false;
    for (const holding of this.#holdings) {
      if (!odds) changed = holding.unweigh() || changed;
      else if (this.others.includes(holding))
        changed = holding.weigh(this.loose, this.looseCount, odds, least) || changed;
    }
    return changed;
  }

  /** Whether any fact that the beliefs rest on has changed. A strategy often samples one position many times. */
  #notice({ turns, turnCount, seat, lead, forcedOpening, hands }: Round): boolean {
    this.#changed = false;
    this.#factCount = 0;
    this.#note(turnCount);
    this.#note(seat);
    this.#note(lead);
    this.#note(forcedOpening);
    for (let number = 0; number <= this.setup.maxPip; number++) this.#note(rowOf(hands, seat, number));
    for (let index = 0; index < turnCount; index++) this.#note(turns[index]);
    return this.#changed;
  }

  #note(fact: number): void {
    if (this.#facts[this.#factCount] !== fact) this.#changed = true;
    this.#facts[this.#factCount++] = fact;
  }

  #readTurns(round: Round): void {
    const { layout, laid } = this;
    layout.clear();
    laid.fill(0);
    for (const holding of this.#holdings) {
      holding.clear();
      holding.take(this.setup.rules['hand-size'], dealtCeiling(round));
    }
    for (let index = 0; index < round.turnCount; index++) {
      const holding = this.#holdings[seatOfTurn(round.turns[index])];
      const action = actionOfTurn(round.turns[index]);
      if (action === Action.Pass || action === Action.Draw) {
        holding.lack(layout.numbers());
        if (action === Action.Draw) holding.take(1, this.#drawnCeiling(round, index));
      } else {
        holding.lay(tileOfMove(action));
        laid[tileOfMove(action)] = 1;
        layout.lay(action);
      }
    }
  }

  /** While the seats draw for a double, a tile is no double if the drawing goes on after it. */
  #drawnCeiling({ turns, turnCount, forcedOpening }: Round, index: number): number {
    const goesOn = index + 1 < turnCount ? actionOfTurn(turns[index + 1]) === Action.Draw : forcedOpening < 0;
    return this.layout.endCount === 0 && goesOn ? BELOW_DOUBLES : ANY_RANK;
  }

  #placeHands({ hands, seat }: Round): void {
    let others = 0;
    let place = 0;
    for (const holding of this.#holdings) {
      if (holding.seat === seat) continue;
      holding.start = place;
      holding.end = place += handSize(hands, holding.seat);
      this.others[others++] = holding;
    }
    this.boneyardStart = place;
  }

  #sortHidden({ hands, seat }: Round): void {
    this.looseCount = this.buriedCount = 0;
    for (const tile of this.#set) {
      if (this.laid[tile] === 1 || holds(hands, seat, tile)) continue;
      if (this.others.some((holding) => holding.mayHold(tile))) this.loose[this.looseCount++] = tile;
      else this.buried[this.buriedCount++] = tile;
    }
  }
}
