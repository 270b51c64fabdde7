// The ends of a layout with spinners, in the slots that the engine's `Layout` gives them.
import { all, bitOf, change, get, input, isZero, pick, set } from './lanes';
import { End, Listed, Spread } from './memory';
import { Input, Size } from './protocol';

/** No lane has an end past this many. */
export function slotsInUse(): i32 {
  return load<i32>(Spread.SlotsInUse);
}

export function endAt(slot: i32): v128 {
  return get(Spread.Ends + slot * 16);
}

export function numberOn(end: v128): v128 {
  return v128.and(end, all(End.Number));
}

export function isKind(end: v128, kind: End): v128 {
  return i8x16.eq(v128.andnot(end, all(End.Number)), all(kind));
}

/** The engine's `Setup.end`: a plain end, wherever its kind makes no difference. */
function endOf(kind: End, number: v128): v128 {
  let matters = v128.andnot(all(input(Input.TellsCounts)), isZero(number));
  if (kind === End.Double) matters = v128.or(matters, all(input(Input.TellsDoubles)));
  return v128.or(pick(matters, all(kind), all(End.Plain)), number);
}

function setEnd(slot: i32, end: v128, weight: v128): void {
  set(Spread.Ends + slot * 16, end);
  set(Spread.Weights + slot * 16, weight);
  set(Spread.Count, i8x16.add(get(Spread.Count), weight));
}

function clearEnds(endCount: i32, spinnersLeft: i32): void {
  for (let slot = endCount; slot < Size.MostEnds; slot++) set(Spread.Ends + slot * 16, all(End.Absent));
  store<i32>(Spread.SlotsInUse, endCount);
  set(Spread.EndCount, all(endCount));
  set(Spread.SpinnersLeft, all(spinnersLeft));
  set(Spread.Count, all(0));
}

/** Readies the empty table for an opening tile, which is laid as if on the second end. */
export function spreadForOpening(high: v128, isDouble: v128): void {
  const plain = v128.or(high, all(End.Plain));
  clearEnds(2, input(Input.Spinners));
  setEnd(0, pick(isDouble, endOf(End.Uncounted, high), plain), v128.andnot(high, isDouble));
  setEnd(1, plain, all(0));
}

/** Gives every lane the ends of the position searched. */
export function spreadAsSearched(): void {
  clearEnds(input(Input.EndCount), input(Input.SpinnersLeft));
  for (let slot = 0; slot < slotsInUse(); slot++) {
    setEnd(slot, all(input(Input.Ends + slot)), all(input(Input.Weights + slot)));
  }
}

function coversSlot(move: v128, slot: i32): v128 {
  return i8x16.eq(v128.andnot(move, all(Listed.OnRight - 1)), all(slot * Listed.OnRight));
}

export function endCoveredBy(move: v128): v128 {
  let end = all(0);
  for (let slot = 0; slot < slotsInUse(); slot++) end = v128.or(end, v128.and(endAt(slot), coversSlot(move, slot)));
  return end;
}

/** The end that a tile leaves. A double takes one of the spinners that are left. */
function takeEnd(lays: v128, isDouble: v128, opened: v128): v128 {
  const spins = v128.andnot(v128.and(lays, isDouble), isZero(get(Spread.SpinnersLeft)));
  set(Spread.SpinnersLeft, i8x16.add(get(Spread.SpinnersLeft), spins));
  const unspun = pick(isDouble, endOf(End.Double, opened), v128.or(opened, all(End.Plain)));
  return pick(spins, v128.or(opened, all(End.Spinner)), unspun);
}

function addExtraEnds(lanes: v128, number: v128): void {
  const extra = endOf(End.Uncounted, number);
  const endCount = get(Spread.EndCount);
  const slots = slotsInUse() + (v128.any_true(v128.and(lanes, i8x16.eq(endCount, all(slotsInUse())))) ? 2 : 0);
  for (let slot = 2; slot < slots; slot++) {
    const joins = v128.and(lanes, i8x16.eq(endCount, all(slot & ~1)));
    change(Spread.Ends + slot * 16, joins, extra);
    change(Spread.Weights + slot * 16, joins, all(0));
  }
  set(Spread.EndCount, i8x16.add(endCount, v128.and(lanes, all(2))));
  store<i32>(Spread.SlotsInUse, slots);
}

/** In the lanes of `lays`, `move` covers `end`, and leaves one that shows `opened` and counts `weight`. */
export function coverEnd(lays: v128, move: v128, end: v128, opened: v128, weight: v128): void {
  const left = takeEnd(lays, i8x16.eq(numberOn(end), opened), opened);
  const spreads = v128.and(lays, isKind(end, End.Spinner));
  if (v128.any_true(spreads)) addExtraEnds(spreads, numberOn(end));
  let count = i8x16.add(get(Spread.Count), v128.and(lays, weight));
  let numbers = all(0);
  for (let slot = 0; slot < slotsInUse(); slot++) {
    const here = v128.and(lays, coversSlot(move, slot));
    count = i8x16.sub(count, v128.and(here, get(Spread.Weights + slot * 16)));
    change(Spread.Weights + slot * 16, here, weight);
    change(Spread.Ends + slot * 16, here, left);
    numbers = v128.or(numbers, bitOf(numberOn(endAt(slot))));
  }
  set(Spread.Count, count);
  set(Spread.Numbers, numbers);
}

/** By lane, how many ends show its number. */
export function endsShowing(number: v128): v128 {
  let showing = all(0);
  for (let slot = 0; slot < slotsInUse(); slot++) showing = i8x16.sub(showing, i8x16.eq(numberOn(endAt(slot)), number));
  return showing;
}
