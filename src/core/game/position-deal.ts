import { Deal } from '../engine/deal.js';
import { Lead } from '../engine/round.js';
import { firstHalf, fullSet, leadRank, secondHalf, tileText, type TileCode } from '../engine/tiles.js';
import { BELOW_DOUBLES } from '../knowledge/beliefs.js';
import { ANY_RANK } from '../knowledge/holding.js';
import { InputError } from '../text/errors.js';
import type { StatedPosition } from './position-input.js';
import { FREE_LEAD_HINT, ruledOut, seatName, type SeatedTurn, type History } from './position-turns.js';

/** One tile that a seat was dealt or drew. */
interface Slot {
  readonly seat: number;
  /** The turn that drew it, or 0. */
  readonly since: number;
  /** The highest `leadRank` that it can have. */
  readonly ceiling: number;
  /** A bit for each number that it cannot have. */
  lacks: number;
  /** The tile, once it has been laid. */
  laid?: TileCode;
}

function numbersOf(tile: TileCode): number {
  return (1 << firstHalf(tile)) | (1 << secondHalf(tile));
}

function allows({ ceiling, lacks }: Slot, tile: TileCode): boolean {
  return (lacks & numbersOf(tile)) === 0 && leadRank(tile) <= ceiling;
}

/** In the order of a deal: the hands, and then the boneyard as far as it was drawn. */
function slotsOf({ setup }: StatedPosition, { turns, lead, bestTile }: History): Slot[] {
  const size = setup.rules['hand-size'];
  const dealtCeiling = lead === Lead.BestTile ? leadRank(bestTile) : lead === Lead.Free ? ANY_RANK : BELOW_DOUBLES;
  const dealt = Array.from({ length: setup.players * size }, (_, at) => {
    return { seat: Math.floor(at / size), since: 0, ceiling: dealtCeiling, lacks: 0 };
  });
  const drawn = turns
    .filter(({ turn }) => turn === 'draw')
    .map(({ number, seat, open }) => {
      const missedDouble = open === 0 && (turns[number]?.seat ?? 0) !== seat;
      return { seat, since: number, ceiling: missedDouble ? BELOW_DOUBLES : ANY_RANK, lacks: 0 };
    });
  return [...dealt, ...drawn];
}

/** Gives each slot a different one of `tiles`, by augmenting paths. There is no result if that cannot be done. */
function fill(slots: readonly Slot[], tiles: readonly TileCode[]): Map<TileCode, Slot> | undefined {
  const holders = new Map<TileCode, Slot>();
  const seat = (slot: Slot, tried: Set<TileCode>): boolean => {
    const fitting = tiles.filter((tile) => allows(slot, tile));
    const found =
      fitting.find((tile) => !holders.has(tile)) ??
      fitting.find((tile) => !tried.has(tile) && seat(holders.get(tile)!, tried.add(tile)));
    if (found !== undefined) holders.set(found, slot);
    return found !== undefined;
  };
  return slots.every((slot) => seat(slot, new Set())) ? holders : undefined;
}

/** Narrows down, turn by turn, what each tile in a hand can be. */
class Deduction {
  readonly #slots: Slot[];
  /** The tiles not yet laid that the player holds or will hold, and the rest. */
  #own: TileCode[];
  #unseen: TileCode[];

  constructor(
    position: StatedPosition,
    private readonly history: History,
  ) {
    const laid = history.turns.flatMap(({ seat, turn }) => (seat === 0 && typeof turn === 'object' ? [turn.tile] : []));
    this.#slots = slotsOf(position, history);
    this.#own = [...position.hand, ...laid];
    this.#unseen = fullSet(position.setup.maxPip).filter((tile) => !this.#own.includes(tile));
  }

  /** Why no deal gives this lead, if none does. */
  faultOfLead(): string | undefined {
    const { lead, bestTile } = this.history;
    const ownFits = this.#fillOwn() !== undefined;
    if (ownFits && this.#fillOthers()) return undefined;
    if (lead === Lead.DrawnDouble) return 'the seats draw for a double only until somebody holds one, and you did.';
    const best = (ownFits ? this.#unseen : this.#own).reduce((a, b) => (leadRank(a) > leadRank(b) ? a : b));
    const holder = ownFits ? `somebody was dealt a better one, such as` : 'you were dealt a better one, such as';
    return `${tileText(bestTile)} opens only as the best tile dealt, and ${holder} ${tileText(best)}. ${FREE_LEAD_HINT}`;
  }

  /** Takes in a turn, and says why no deal fits it, if none does. */
  faultOfTurn(made: SeatedTurn): string | undefined {
    const { number, seat, turn, open } = made;
    const held = this.#slots.filter((slot) => slot.seat === seat && slot.since < number && slot.laid === undefined);
    if (typeof turn === 'string') {
      for (const slot of held) slot.lacks |= open;
    } else {
      // Whatever an older slot allows, a newer one does, so using up the oldest leaves every possible hand possible.
      const slot = held.find((each) => allows(each, turn.tile));
      if (!slot) return this.#whyNotHeld(made, turn.tile);
      slot.laid = turn.tile;
      this.#own = this.#own.filter((tile) => tile !== turn.tile);
      this.#unseen = this.#unseen.filter((tile) => tile !== turn.tile);
    }
    if (seat === 0 && !this.#fillOwn()) return this.#whyNotOwn(made);
    if (seat === 0 || this.#fillOthers()) return undefined;
    return 'too few unseen tiles are left to fill the other hands with what their passes and draws allow.';
  }

  /** The whole set, in the order of a deal that fits every turn taken in. */
  order(): TileCode[] {
    const holders = [...this.#fillOwn()!, ...this.#fillOthers()!];
    const tiles = new Map(holders.map(([tile, slot]) => [slot, tile]));
    const taken = this.#slots.map((slot) => slot.laid ?? tiles.get(slot)!);
    return [...taken, ...this.#unseen.filter((tile) => !taken.includes(tile))];
  }

  #fillOwn(): Map<TileCode, Slot> | undefined {
    return fill(
      this.#slots.filter(({ seat, laid }) => seat === 0 && laid === undefined),
      this.#own,
    );
  }

  #fillOthers(): Map<TileCode, Slot> | undefined {
    return fill(
      this.#slots.filter(({ seat, laid }) => seat !== 0 && laid === undefined),
      this.#unseen,
    );
  }

  #whyNotHeld({ number, seat }: SeatedTurn, tile: TileCode): string {
    const lacking = this.history.turns
      .slice(0, number - 1)
      .findLast((made) => made.seat === seat && typeof made.turn === 'string' && (made.open & numbersOf(tile)) !== 0);
    if (lacking) return `${seatName(seat)} could not play at turn ${lacking.number}, when ${tileText(tile)} fitted.`;
    return `${tileText(tile)} would have opened the round, had ${seatName(seat)} held it. ${FREE_LEAD_HINT}`;
  }

  #whyNotOwn({ turn, open }: SeatedTurn): string {
    const fitting = this.#own.filter((tile) => (numbersOf(tile) & open) !== 0).map(tileText);
    if (typeof turn === 'string') return `it was your turn, and you could have played ${fitting.join(' or ')}.`;
    return 'you did not draw enough tiles, after the turns that you could not play, to hold this one and your hand.';
  }
}

/** One of the deals that fit the position. If there is none, the error names the first turn that leaves none. */
export function fittingDeal(position: StatedPosition, history: History): Deal {
  const deduction = new Deduction(position, history);
  const [first] = history.turns;
  const leadFault = deduction.faultOfLead();
  if (leadFault) throw first ? ruledOut(first, leadFault) : new InputError(`No deal has you open: ${leadFault}`);
  for (const made of history.turns) {
    const fault = deduction.faultOfTurn(made);
    if (fault) throw ruledOut(made, fault);
  }
  return new Deal(position.setup).arrange(deduction.order(), first?.seat ?? 0);
}
