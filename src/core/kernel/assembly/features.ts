// ../features.ts, for 16 worlds at once. The two must agree exactly, and a property test holds them to it.
import { Fact } from '../../language/facts';
import {
  all,
  bitOf,
  countBits,
  has,
  highNibble,
  input,
  isZero,
  lookUp,
  lowNibble,
  maskOf,
  oddWorlds,
  pick,
} from './lanes';
import { Input, Size } from './protocol';
import { countPoints } from './scoring';
import {
  isNamed,
  leftIsDouble,
  rightIsDouble,
  handOf,
  left,
  leftWeight,
  right,
  rightWeight,
  rowOf,
  seatAfter,
  Slot,
  UNLAID,
  weightLeftBy,
} from './rounds';

/** In the order of `LANE_FEATURES`. They are summed in pairs, and a sum stops as early as it can. */
const enum Feature {
  Playable,
  Points,
  Pips,
  Suit,
  LastOfSuit,
  Spend,
  Double,
  DoubleUnseen,
  DoubleBlank,
  Held,
  NextFits,
  UrgentFits,
  Dry,
  Sole,
  UnseenDouble,
  NextOpened,
  PartnerOpened,
  PreviousOpened,
  Square,
  NextStuck,
  PartnerStuck,
  Capicu,
  Replies,
}

const WEIGHTS = memory.data(Size.MatchSeats * Size.Features * 16, 16);
const VALUES = memory.data(Size.Features * 16, 16);
/** By what the other end counts, a bit for each number that would make the count score. */
const SCORING_STEPS = memory.data(16, 16);
const LOW_HALVES = memory.data<u8>([0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6], 16);
const HIGH_HALVES = memory.data<u8>([0, 4, 5, 9, 6, 10, 11, 15, 0, 0, 0, 0, 0, 0, 0, 0], 16);

/** What `weigh` found, in 16-bit lanes. */
export let evenScores = i16x8.splat(0);
export let oddScores = i16x8.splat(0);

// What all of a turn's moves share.
let heldOnLeft = i8x16.splat(0);
let heldOnRight = i8x16.splat(0);
let unseenOnLeft = i8x16.splat(0);
let unseenOnRight = i8x16.splat(0);
let nextLacks = i8x16.splat(0);
let nextOpened = i8x16.splat(0);
let nextHasOne = i8x16.splat(0);
let partnerLacks = i8x16.splat(0);
let partnerOpened = i8x16.splat(0);
let previousOpened = i8x16.splat(0);

export function readWeights(players: i32): void {
  for (let at = 0; at < players * Size.Features; at++) {
    store<v128>(WEIGHTS + at * 16, i16x8.splat(<i16>input(Input.Weights + at)));
  }
  for (let rest = 0; rest < 16 && input(Input.CountScores) !== 0; rest++) {
    let steps = 0;
    for (let number = 0; number < 7; number++) steps |= i32(input(Input.CountPoints + rest + number) > 0) << number;
    store<u8>(SCORING_STEPS + rest, steps);
  }
}

/** Readies a turn's moves to be weighed: by the first three features alone, or `fully`. */
export function readFeatures(seat: i32, fully: bool): void {
  heldOnLeft = rowOf(handOf(seat), left);
  heldOnRight = rowOf(handOf(seat), right);
  if (!fully) return;
  const players = input(Input.Players);
  unseenOnLeft = v128.xor(rowOf(UNLAID, left), heldOnLeft);
  unseenOnRight = v128.xor(rowOf(UNLAID, right), heldOnRight);
  const next = handOf(seatAfter(seat));
  nextLacks = load<v128>(next + Slot.Lacks);
  nextOpened = load<v128>(next + Slot.Opened);
  nextHasOne = i8x16.eq(load<v128>(next + Slot.Size), all(1));
  partnerLacks = load<v128>(handOf(seat ^ 2) + Slot.Lacks);
  partnerOpened = v128.and(load<v128>(handOf(seat ^ 2) + Slot.Opened), maskOf(input(Input.Teams) !== 0));
  previousOpened = v128.and(load<v128>(handOf((seat === 0 ? players : seat) - 1) + Slot.Opened), maskOf(players > 2));
}

function note(feature: Feature, value: v128): void {
  store<v128>(VALUES + feature * 16, value);
}

/** Notes how many of two masks hold. */
function noteFlags(feature: Feature, first: v128, second: v128): void {
  note(feature, i8x16.neg(i8x16.add(first, second)));
}

function noteFlag(feature: Feature, mask: v128): void {
  note(feature, i8x16.abs(mask));
}

/** The points of all the tiles that the next seat may lay on an end, when the other end counts `rest`. */
function repliesOn(number: v128, unseen: v128, rest: v128): v128 {
  const bit = bitOf(number);
  const fits = v128.andnot(v128.andnot(unseen, nextLacks), has(nextLacks, bit));
  const plain = v128.andnot(v128.and(fits, lookUp(SCORING_STEPS, rest)), bit);
  const tiles = countBits(plain); // three at most
  const rests = i8x16.add(v128.and(rest, has(tiles, all(1))), v128.and(i8x16.add(rest, rest), has(tiles, all(2))));
  const halves = i8x16.add(lookUp(LOW_HALVES, lowNibble(plain)), lookUp(HIGH_HALVES, highNibble(plain)));
  const double = v128.and(has(fits, bit), countPoints(i8x16.add(rest, i8x16.add(number, number))));
  return i8x16.add(i8x16.add(rests, halves), double);
}

function sumFeatures(player: i32, count: i32): void {
  const weights = WEIGHTS + player * Size.Features * 16;
  // Multiplying both bytes at once leaves the odd world's product in the high byte, from where it is taken off again.
  let both = i16x8.splat(0);
  let odd = i16x8.splat(0);
  for (let at = 0; at < count * 16; at += 32) {
    const first = load<v128>(VALUES + at);
    const second = load<v128>(VALUES + at, 16);
    const firstWeight = load<v128>(weights + at);
    const secondWeight = load<v128>(weights + at, 16);
    both = i16x8.add(both, i16x8.add(i16x8.mul(first, firstWeight), i16x8.mul(second, secondWeight)));
    odd = i16x8.add(
      odd,
      i16x8.add(i16x8.mul(oddWorlds(first), firstWeight), i16x8.mul(oddWorlds(second), secondWeight)),
    );
  }
  evenScores = i16x8.sub(both, i16x8.shl(odd, 8));
  oddScores = odd;
}

/** Scores one move in each lane. It leaves two numbers open: `opened`, and `kept` on the other end. */
export function weigh(seat: i32, player: i32, coversLeft: v128, opened: v128, fully: bool, opens: bool): void {
  const covered = pick(coversLeft, left, right);
  const kept = pick(coversLeft, right, left);
  const isSquare = i8x16.eq(kept, opened);
  const keptBit = bitOf(kept);
  const heldRow = rowOf(handOf(seat), opened);
  const held = i8x16.sub(countBits(heldRow), all(1));
  const keptHeldRow = pick(coversLeft, heldOnRight, heldOnLeft);
  // Where both ends show one number, it counts once, as `opened`.
  const keptHeld = v128.andnot(i8x16.add(countBits(keptHeldRow), i8x16.eq(kept, covered)), isSquare);
  const keepsBridge = v128.andnot(has(heldRow, keptBit), v128.or(isSquare, i8x16.eq(kept, covered)));
  const weight = weightLeftBy(covered, opened);
  const keptWeight = pick(coversLeft, rightWeight, leftWeight);
  note(Feature.Playable, i8x16.add(i8x16.add(held, keptHeld), keepsBridge));
  note(Feature.Points, countPoints(i8x16.add(weight, keptWeight)));
  note(Feature.Pips, i8x16.add(covered, opened));
  if (!fully) return sumFeatures(player, Feature.Suit);

  const isDouble = i8x16.eq(covered, opened);
  const openedBit = bitOf(opened);
  const unseenRow = v128.xor(rowOf(UNLAID, opened), heldRow);
  const keptUnseenRow = pick(coversLeft, unseenOnRight, unseenOnLeft);
  const coveredHeld = i8x16.sub(countBits(pick(coversLeft, heldOnLeft, heldOnRight)), all(1));
  const unseen = countBits(unseenRow);
  note(Feature.Suit, i8x16.add(coveredHeld, v128.andnot(held, isDouble)));
  noteFlags(Feature.LastOfSuit, isZero(coveredHeld), v128.andnot(isZero(held), isDouble));
  noteFlag(Feature.Spend, isZero(pick(coversLeft, unseenOnLeft, unseenOnRight)));
  noteFlag(Feature.Double, isDouble);
  note(Feature.DoubleUnseen, v128.and(unseen, isDouble));
  noteFlag(Feature.DoubleBlank, v128.and(isZero(v128.or(covered, opened)), maskOf(input(Input.DoubleBlankPays) !== 0)));

  const keptUnseen = v128.andnot(countBits(keptUnseenRow), isSquare);
  const fits = v128.andnot(unseen, has(nextLacks, openedBit));
  const nextFits = i8x16.add(fits, v128.andnot(keptUnseen, has(nextLacks, keptBit)));
  const isDry = isZero(unseenRow);
  const keptIsDry = isZero(keptUnseenRow);
  const open = v128.or(openedBit, keptBit);
  const live = v128.or(v128.andnot(openedBit, isDry), v128.andnot(keptBit, keptIsDry));
  note(Feature.Held, i8x16.add(held, keptHeld));
  note(Feature.NextFits, nextFits);
  note(Feature.UrgentFits, v128.and(nextFits, nextHasOne));
  noteFlags(Feature.Dry, isDry, v128.andnot(keptIsDry, isSquare));
  noteFlags(Feature.Sole, v128.andnot(isDry, isZero(held)), v128.andnot(keptIsDry, isZero(keptHeld)));
  noteFlags(Feature.UnseenDouble, has(unseenRow, openedBit), v128.andnot(has(keptUnseenRow, keptBit), isSquare));
  note(Feature.NextOpened, countBits(v128.and(open, nextOpened)));
  note(Feature.PartnerOpened, countBits(v128.and(open, partnerOpened)));
  note(Feature.PreviousOpened, countBits(v128.and(open, previousOpened)));
  noteFlag(Feature.Square, isSquare);
  noteFlag(Feature.NextStuck, isZero(v128.andnot(live, nextLacks)));
  noteFlag(Feature.PartnerStuck, v128.and(isZero(v128.andnot(live, partnerLacks)), maskOf(input(Input.Teams) !== 0)));

  const keepsDouble = v128.andnot(has(heldRow, openedBit), isDouble);
  const onEqualEnds = v128.and(v128.andnot(isSquare, keepsDouble), maskOf(input(Input.CapicuOnEqualEnds) !== 0));
  const fitsBoth = v128.andnot(v128.or(i8x16.gt_s(keptHeld, all(0)), onEqualEnds), isZero(held));
  const keepsOne = i8x16.eq(load<v128>(handOf(seat) + Slot.Size), all(2));
  noteFlag(Feature.Capicu, v128.and(v128.and(fitsBoth, keepsOne), maskOf(input(Input.CapicuPays) !== 0)));

  if (input(Input.CountScores) === 0) return sumFeatures(player, Feature.Replies);

  // An opening double offers one end, and so do two ends that are alike.
  const isLone = v128.and(isDouble, maskOf(opens));
  const keptIsDouble = pick(coversLeft, rightIsDouble, leftIsDouble);
  const kindsDiffer = v128.and(v128.xor(isDouble, keptIsDouble), maskOf(isNamed(Fact.DoubleEnd)));
  const isTwin = v128.andnot(v128.and(isSquare, i8x16.eq(weight, keptWeight)), v128.or(isLone, kindsDiffer));
  const onKept = v128.andnot(repliesOn(kept, keptUnseenRow, weight), isTwin);
  note(Feature.Replies, i8x16.add(v128.andnot(repliesOn(opened, unseenRow, keptWeight), isLone), onKept));
  sumFeatures(player, Size.Features);
}
