// The engine's scoring, for 16 worlds at once. What the rules pay comes in the host's tables.
import { all, input, lookUp, maskOf, pick } from './lanes';
import { Award, Finish, Input, Size } from './protocol';
import {
  finish,
  handOf,
  lastMove,
  lastToLay,
  left,
  ON_RIGHT,
  POINTS,
  right,
  sideCount,
  sideOf,
  Slot,
  stop,
} from './table';

const COUNT_POINTS = memory.data(32, 16);
const BY_LANE = memory.data(3 * 16, 16);

export function readCountPoints(): void {
  for (let count = 0; count < 32; count++) store<u8>(COUNT_POINTS + count, input(Input.CountPoints + count));
}

export function countPoints(count: v128): v128 {
  return v128.or(lookUp(COUNT_POINTS, count), lookUp(COUNT_POINTS + 16, i8x16.sub(count, all(16))));
}

/** Adds to four worlds' points, from the low halves of two vectors of 16-bit lanes, and says which have won. */
function addToFour(address: usize, points: v128, earnsBonus: v128, bonus: v128, goal: v128): v128 {
  const gained = i32x4.add(i32x4.extend_low_i16x8_s(points), v128.and(i32x4.extend_low_i16x8_s(earnsBonus), bonus));
  const total = i32x4.add(load<v128>(address), gained);
  store<v128>(address, total);
  return i32x4.ge_s(total, goal);
}

function highHalf(vector: v128): v128 {
  return i64x2.shuffle(vector, vector, 1, 1);
}

function addToEight(address: usize, bytes: v128, mask: v128, bonus: v128, goal: v128): v128 {
  const points = i16x8.extend_low_i8x16_u(bytes);
  const earnsBonus = i16x8.extend_low_i8x16_s(mask);
  const first = addToFour(address, points, earnsBonus, bonus, goal);
  return i16x8.narrow_i32x4_s(first, addToFour(address + 16, highHalf(points), highHalf(earnsBonus), bonus, goal));
}

/** Gives a seat's side `points`, and `bonus` in the lanes of `earnsBonus`. A lane that reaches the target stops. */
export function scoreInPlay(seat: i32, points: v128, earnsBonus: v128, bonus: i32): void {
  const address = POINTS + sideOf(seat) * Size.Lanes * 4;
  const goal = i32x4.splat(input(Input.PointsToWin + sideOf(seat)));
  const first = addToEight(address, points, earnsBonus, i32x4.splat(bonus), goal);
  const second = addToEight(address + 32, highHalf(points), highHalf(earnsBonus), i32x4.splat(bonus), goal);
  stop(i8x16.narrow_i16x8_s(first, second));
}

function pipsOf(seat: i32): v128 {
  return load<v128>(handOf(seat) + Slot.Pips);
}

function sidePips(side: i32): v128 {
  return input(Input.Teams) ? i8x16.add(pipsOf(side), pipsOf(side + 2)) : pipsOf(side);
}

/** The figure that decides a blocked round. */
function blockPips(side: i32): v128 {
  return input(Input.Teams) && input(Input.LightestPlayer)
    ? i8x16.min_u(pipsOf(side), pipsOf(side + 2))
    : sidePips(side);
}

const NOBODY = 255;

function blockWinner(blocker: v128): v128 {
  let lowest = all(255);
  for (let side = 0; side < sideCount(); side++) lowest = i8x16.min_u(lowest, blockPips(side));
  let winner = all(0);
  let lightSides = all(0);
  let blockerIsLight = maskOf(false);
  for (let side = 0; side < sideCount(); side++) {
    const isLight = i8x16.eq(blockPips(side), lowest);
    winner = pick(isLight, all(side), winner);
    lightSides = i8x16.sub(lightSides, isLight);
    blockerIsLight = v128.or(blockerIsLight, v128.and(isLight, i8x16.eq(blocker, all(side))));
  }
  const ifTied = pick(v128.and(blockerIsLight, maskOf(input(Input.BlockerWinsTies) !== 0)), blocker, all(NOBODY));
  return pick(i8x16.eq(lightSides, all(1)), winner, ifTied);
}

function awardedPips(winner: v128): v128 {
  let own = all(0);
  let total = all(0);
  for (let side = 0; side < sideCount(); side++) {
    total = i8x16.add(total, sidePips(side));
    own = pick(i8x16.eq(winner, all(side)), sidePips(side), own);
  }
  if (input(Input.Award) === Award.All) return total;
  const others = i8x16.sub(total, own);
  return input(Input.Award) === Award.Opponents ? others : i8x16.sub_sat_u(others, own);
}

/** `Out`, `Capicu` or `DoubleBlank`, for the lanes that went out. */
function wayOut(): v128 {
  const coversLeft = i8x16.lt_s(lastMove, all(ON_RIGHT));
  const opened = v128.and(lastMove, all(ON_RIGHT - 1));
  const covered = pick(coversLeft, left, right);
  const equalEnds = i8x16.eq(left, right);
  const onEqualEnds = v128.and(equalEnds, maskOf(input(Input.CapicuOnEqualEnds) !== 0));
  const fitsBoth = v128.or(i8x16.eq(pick(coversLeft, right, left), opened), onEqualEnds);
  const capicu = v128.andnot(fitsBoth, i8x16.eq(covered, opened));
  const spoilt = v128.andnot(equalEnds, maskOf(input(Input.DoubleBlankOnBothEnds) !== 0));
  const doubleBlank = v128.andnot(i8x16.eq(v128.or(covered, opened), all(0)), spoilt);
  return pick(capicu, all(Finish.Capicu), pick(doubleBlank, all(Finish.DoubleBlank), all(Finish.Out)));
}

/** Adds each finished round's award and bonuses to its winner's points. */
export function scoreRounds(): void {
  const lastSide = v128.and(lastToLay, all(input(Input.Teams) ? 1 : 7));
  const winner = pick(i8x16.eq(finish, all(Finish.Block)), blockWinner(lastSide), lastSide);
  const unwon = v128.or(i8x16.eq(finish, all(Finish.Unwon)), i8x16.eq(winner, all(NOBODY)));
  store<v128>(BY_LANE, v128.andnot(winner, unwon));
  store<v128>(BY_LANE + 16, v128.andnot(awardedPips(winner), unwon));
  store<v128>(BY_LANE + 32, v128.andnot(pick(i8x16.eq(finish, all(Finish.Out)), wayOut(), finish), unwon));
  for (let lane = 0; lane < Size.Lanes; lane++) {
    const address = POINTS + (<i32>load<u8>(BY_LANE + lane) * Size.Lanes + lane) * 4;
    const award = input(Input.Awards + load<u8>(BY_LANE + 16 + lane));
    store<i32>(address, load<i32>(address) + award + input(Input.Bonuses + load<u8>(BY_LANE + 32 + lane)));
  }
}
