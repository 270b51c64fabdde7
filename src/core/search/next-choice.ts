// A policy errs alike in every world when it plays the searcher's own hand, so its errors there do not average out. A
// search can instead try each move at the searcher's next choice, and take the best of them wherever that looks the same.
import type { Choosers } from '../engine/play-out.js';
import { scramble } from '../engine/random.js';
import type { Round } from '../engine/round.js';

/** The same for choices that offer the same tiles and ends. It shows nothing hidden, so neither does the move taken. */
function keyOf({ layout, moves, moveCount, setup }: Round): number {
  let key = scramble(256 | layout.numbers()) + (setup.keepsCount ? scramble(512 | layout.count()) : 0);
  for (let index = 0; index < moveCount; index++) key += scramble(((3 + index) << 8) | (moves[index] & 255));
  return key | 0;
}

export interface NextChoice {
  /** The index of the move to make there. */
  tried: number;
  /** Both are 0 until the playout comes to it. */
  moves: number;
  key: number;
}

/** Has `seat` make the move that `next` says at its first choice in `playout`. */
export function steered(choosers: Choosers, playout: Round, seat: number, next: NextChoice): Choosers {
  const policy = choosers.bots[seat];
  const choose: typeof policy.choose = (view, random) => {
    // The policy is always asked, so that every try meets the same luck.
    const move = policy.choose(view, random);
    if (next.moves > 0) return move;
    next.moves = playout.moveCount;
    next.key = keyOf(playout);
    return playout.moves[next.tried];
  };
  return { ...choosers, bots: choosers.bots.with(seat, { choose }) };
}

/** One move's playouts, summed by the next choice that they came to and by the move tried there. */
export class ChoiceSums {
  readonly #sums = new Map<number, number[]>();

  add(key: number, tried: number, worth: number, chance: number): void {
    let sums = this.#sums.get(key);
    if (!sums) this.#sums.set(key, (sums = []));
    sums[2 * tried] = (sums[2 * tried] ?? 0) + worth;
    sums[2 * tried + 1] = (sums[2 * tried + 1] ?? 0) + chance;
  }

  /** The worth and the chance in all, where each choice goes by its chances and then by its worths. */
  total(): [number, number] {
    let [worth, chance] = [0, 0];
    for (const sums of this.#sums.values()) {
      let best = 0;
      for (let at = 2; at < sums.length; at += 2)
        if ((sums[at + 1] - sums[best + 1] || sums[at] - sums[best]) > 0) best = at;
      worth += sums[best];
      chance += sums[best + 1];
    }
    return [worth, chance];
  }
}
