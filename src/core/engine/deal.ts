import { newHands, setTiles, type Hands } from './hands.js';
import { Purpose, Stream, type SeedKey } from './random.js';
import type { Setup } from './setup.js';
import type { TileCode } from './tiles.js';

/** What chance decides in a round. */
export class Deal {
  readonly hands: Hands;
  /** The whole set in dealt order: the hands, seat by seat, and then the boneyard. */
  readonly order: Uint8Array;
  /** The seat that the lot falls on, should one be needed. */
  lot = 0;

  constructor(private readonly setup: Setup) {
    this.hands = newHands(setup.players);
    this.order = new Uint8Array(setup.tileCount);
  }

  /** Deals `order`, which lists every tile once. */
  arrange(order: ArrayLike<TileCode>, lot: number): this {
    this.order.set(order);
    this.lot = lot;
    this.handOut();
    return this;
  }

  shuffle(stream: Stream, lot: number): this {
    stream.shuffle(this.order);
    this.lot = lot;
    this.handOut();
    return this;
  }

  private handOut(): void {
    const { hands, order } = this;
    const { players, rules } = this.setup;
    const handSize = rules['hand-size'];
    for (let seat = 0; seat < players; seat++) setTiles(hands, seat, order, seat * handSize, (seat + 1) * handSize);
    if (players * handSize < order.length) setTiles(hands, players, order, players * handSize, order.length);
  }
}

const ROUNDS_KEPT = 64;

/** Deals the rounds of deal sets. Every game of a set has the same deals, so the current set's are kept. */
export class Dealer {
  private readonly stream = new Stream();
  private readonly kept: Deal[] = [];
  private readonly keptFor = new Int32Array(ROUNDS_KEPT + 1).fill(-1);

  constructor(
    private readonly setup: Setup,
    private readonly key: SeedKey,
  ) {}

  /** The deal of a round, counted from 1. It is valid until the next call. */
  deal(dealSet: number, round: number): Deal {
    const slot = round <= ROUNDS_KEPT ? round : 0;
    const deal = (this.kept[slot] ??= new Deal(this.setup));
    if (slot !== 0 && this.keptFor[slot] === dealSet) return deal;
    this.keptFor[slot] = dealSet;
    const lot = this.stream.start(this.key, dealSet, round, Purpose.Lots).int(this.setup.players);
    return deal.shuffle(this.stream.start(this.key, dealSet, round, Purpose.Shuffle), lot);
  }
}
