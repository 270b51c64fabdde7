import seedrandom from 'seedrandom';
import { fullSet } from './tiles.js';

/** A stream of seeded random numbers. */
export interface Random {
  /** A number from 0 up to, but not including, 1. */
  float(): number;
  /** A whole number from 0 to `count - 1`. */
  int(count: number): number;
}

/** Four words that stand for a user's seed. */
export type SeedKey = Int32Array;

/** What a round's stream is for. Seat `s` has the stream `Seats + s`. */
export const enum Purpose {
  Shuffle = 0,
  Lots = 1,
  Seats = 2,
}

export function seedKey(seed: string): SeedKey {
  // seedrandom repeats a short key, so that 1 and 11 would be one seed, and it reads only a character's low byte.
  const bytes = String.fromCharCode(...new TextEncoder().encode(seed.normalize('NFC')));
  const generator = seedrandom(`capicu:${bytes}\0`);
  return Int32Array.from({ length: 4 }, () => generator.int32());
}

/** A bijection on 32 bits in which every input bit reaches every output bit (Wellons's lowbias32). */
export function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  word = Math.imul(word ^ (word >>> 15), 0x846ca68b);
  return word ^ (word >>> 16);
}

/** The largest set, which begins with every smaller one. */
const TILES = Uint8Array.from(fullSet(12));
/** A shuffle is quickest in a constant array, whose address and length V8 knows. */
const SHUFFLED = new Uint8Array(TILES.length);
const SHUFFLED_BY_SIZE = Array.from({ length: TILES.length + 1 }, (_, size) => SHUFFLED.subarray(0, size));

/** Doty-Humphrey's sfc32. Its state is private, so a strategy cannot work back from its own stream to the shuffle. */
export class Stream implements Random {
  #a = 0;
  #b = 0;
  #c = 0;
  #counter = 0;

  /** Restarts as the stream of one purpose in one round of one deal set. No two of those share a state. */
  start(key: SeedKey, dealSet: number, round: number, purpose: number): this {
    const a = scramble(key[0] ^ dealSet);
    this.#b = scramble(key[1] ^ a ^ ((round << 4) | purpose));
    this.#c = scramble(key[2] ^ this.#b);
    this.#counter = scramble(key[3] ^ this.#b);
    this.#a = a ^ this.#c;
    return this;
  }

  copyFrom(other: Stream): this {
    this.#a = other.#a;
    this.#b = other.#b;
    this.#c = other.#c;
    this.#counter = other.#counter;
    return this;
  }

  /** The next 32 bits, as a signed integer. */
  word(): number {
    const b = this.#b;
    const c = this.#c;
    const result = (this.#a + b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = b ^ (b >>> 9);
    this.#b = (c + (c << 3)) | 0;
    this.#c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result;
  }

  /** Fills `order` with the set of that many tiles, every order being as likely. The state is in locals, for speed. */
  shuffle(order: Uint8Array): void {
    let a = this.#a;
    let b = this.#b;
    let c = this.#c;
    let counter = this.#counter;
    const size = order.length;
    for (let placed = 0; placed < size;) {
      const word = (a + b + counter) | 0;
      counter = (counter + 1) | 0;
      a = b ^ (b >>> 9);
      b = (c + (c << 3)) | 0;
      c = (((c << 21) | (c >>> 11)) + word) | 0;
      const product = Math.imul(word >>> 8, placed + 1);
      if ((product & 0xffffff) < 128 && (product & 0xffffff) < 0x1000000 % (placed + 1)) continue;
      SHUFFLED[placed] = SHUFFLED[product >> 24];
      SHUFFLED[product >> 24] = TILES[placed++];
    }
    order.set(SHUFFLED_BY_SIZE[size]);
    this.#a = a;
    this.#b = b;
    this.#c = c;
    this.#counter = counter;
  }

  float(): number {
    return (this.word() >>> 0) / 0x1_0000_0000;
  }

  int(count: number): number {
    if (count > 128) return Math.floor(this.float() * count);
    // Lemire's multiply-and-shift on 24 bits: exact, and all in 32-bit integers.
    for (;;) {
      const product = Math.imul(this.word() >>> 8, count);
      const fraction = product & 0xffffff;
      if (fraction >= 128 || count < 2 || fraction >= 0x1000000 % count) return product >> 24;
    }
  }
}
