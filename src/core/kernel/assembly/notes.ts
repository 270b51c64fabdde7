// What generated routines may ask about a round, and play itself has no need of. `Keeps` says which of it is wanted.
import { all, bitOf, change, get, input, keeps, set } from './lanes';
import { Keeps, Lane, Slot } from './memory';
import { Input } from './protocol';
import { coveredBy, farFrom, handOf, openedBy, sideOf } from './rounds';

export function fillWords(address: usize, word: i32): void {
  for (let at = 0; at < 64; at += 16) set(address + at, i32x4.splat(word));
}

export function dealingsOf(seat: i32): usize {
  return Lane.Dealings + seat * 32;
}

/** Of a round that seat 0 is about to open. */
export function clearNotes(): void {
  set(Lane.Laid, all(0));
  set(Lane.Passes, all(0));
  set(Lane.Lead, all(0));
  set(Lane.LeadNumbers, all(0));
  for (let seat = 0; seat < input(Input.Players); seat++) {
    const hand = handOf(seat);
    set(hand + Slot.Covered, all(0));
    set(hand + Slot.Passed, all(0));
    set(hand + Slot.Led, all(seat === 0 ? 255 : 0));
    set(hand + Slot.SidePasses, all(0));
    set(dealingsOf(seat), all(0));
    set(dealingsOf(seat) + 16, all(0));
  }
}

function noteDealings(dealings: usize, lays: v128, covered: v128, far: v128): void {
  set(dealings, v128.or(get(dealings), v128.and(lays, bitOf(covered))));
  set(dealings + 16, v128.or(get(dealings + 16), v128.and(v128.andnot(lays, i8x16.eq(covered, far)), bitOf(far))));
}

/** Keeps what a tile that is about to be laid would leave no trace of. */
export function noteLaying(seat: i32, lays: v128, move: v128, opens: bool): void {
  const covered = coveredBy(move);
  const opened = openedBy(move);
  if (keeps(Keeps.LastTile)) {
    set(Lane.Laid, i8x16.sub(get(Lane.Laid), lays));
    change(Lane.Cover, lays, covered);
    change(Lane.Open, lays, opened);
    if (!SPINNERS) change(Lane.Far, lays, farFrom(move));
    change(Lane.TilesLeft, lays, i8x16.sub(get(handOf(seat) + Slot.Size), all(1)));
  }
  if (!keeps(Keeps.Past)) return;
  if (opens) {
    set(Lane.Lead, covered);
    set(Lane.LeadNumbers, v128.or(bitOf(covered), bitOf(opened)));
  } else {
    const slot = handOf(seat) + Slot.Covered;
    set(slot, v128.or(get(slot), v128.and(v128.andnot(lays, i8x16.eq(covered, opened)), bitOf(covered))));
    if (!SPINNERS && keeps(Keeps.Dealings)) noteDealings(dealingsOf(seat), lays, covered, farFrom(move));
  }
}

/** A tile ends a run of passes, once its bonuses have seen that run. */
export function endPasses(seat: i32, lays: v128): void {
  const ofSide = handOf(sideOf(seat)) + Slot.SidePasses;
  set(Lane.Passes, v128.andnot(get(Lane.Passes), lays));
  set(ofSide, v128.andnot(get(ofSide), lays));
}

export function notePass(seat: i32, passes: v128): void {
  const ofSide = handOf(sideOf(seat)) + Slot.SidePasses;
  set(handOf(seat) + Slot.Passed, v128.or(get(handOf(seat) + Slot.Passed), passes));
  set(Lane.Passes, i8x16.sub(get(Lane.Passes), passes));
  set(ofSide, i8x16.sub(get(ofSide), passes));
  set(Lane.SidePasses, get(ofSide));
}
