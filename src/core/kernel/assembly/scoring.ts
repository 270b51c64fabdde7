// How 16 rounds ended, and what their last turns earn. What the rules pay comes in the host's tables.
import { firstBonus, hasBonuses, payoutIn, workOut } from './bonuses';
import { endsPoints, NOBODY } from './in-play';
import { all, get, input, maskOf, pick } from './lanes';
import { Lane, Slot } from './memory';
import { Award, BlockWinner, Event, Finish, Input, Size } from './protocol';
import { finish, handOf, lastToLay, scoresOf, seatAfter, sideCount, sideOf, wayOut } from './rounds';

// What `judgeRounds` found, by lane. A round without a winner has side 0, and no pips.
export const FINISHES = memory.data(16, 16);
export const WINNERS = memory.data(16, 16);
const AWARDED_PIPS = memory.data(16, 16);
/** What a last tile's count scores, and 1 if it earns the pass bonus. They are paid with the round, or not at all. */
export const LAST_COUNTS = memory.data(16, 16);
export const LAST_REPEATS = memory.data(16, 16);

let wentOutAgain = i8x16.splat(0);

/** The lanes whose last tile follows one of the same seat's. */
export function noteRepeats(lanes: v128): void {
  wentOutAgain = v128.or(wentOutAgain, lanes);
}

function pipsOf(seat: i32): v128 {
  return load<v128>(handOf(seat) + Slot.Pips);
}

function sidePips(side: i32): v128 {
  return input(Input.Teams) ? i8x16.add(pipsOf(side), pipsOf(side + 2)) : pipsOf(side);
}

/** The figure that decides a blocked round. */
function blockPips(side: i32): v128 {
  return input(Input.Teams) && input(Input.BlockWinner) === BlockWinner.LightestPlayer
    ? i8x16.min_u(pipsOf(side), pipsOf(side + 2))
    : sidePips(side);
}

function blockerOrNext(blocker: v128, ifTied: v128): v128 {
  let own = all(0);
  let next = all(0);
  let nextSide = all(0);
  for (let seat = 0; seat < input(Input.Players); seat++) {
    const isBlocker = i8x16.eq(lastToLay, all(seat));
    own = pick(isBlocker, pipsOf(seat), own);
    next = pick(isBlocker, pipsOf(seatAfter(seat)), next);
    nextSide = pick(isBlocker, all(sideOf(seatAfter(seat))), nextSide);
  }
  return pick(i8x16.eq(own, next), ifTied, pick(i8x16.lt_u(own, next), blocker, nextSide));
}

function blockWinner(blocker: v128): v128 {
  const onATie = input(Input.BlockerWinsTies) ? blocker : all(NOBODY);
  if (input(Input.BlockWinner) === BlockWinner.BlockerOrNext) return blockerOrNext(blocker, onATie);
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
  return pick(i8x16.eq(lightSides, all(1)), winner, pick(blockerIsLight, onATie, all(NOBODY)));
}

function ownPips(winner: v128): v128 {
  let own = all(0);
  for (let side = 0; side < sideCount(); side++) own = pick(i8x16.eq(winner, all(side)), sidePips(side), own);
  return own;
}

function totalPips(): v128 {
  let total = all(0);
  for (let seat = 0; seat < input(Input.Players); seat++) total = i8x16.add(total, pipsOf(seat));
  return total;
}

function awardedPips(winner: v128): v128 {
  if (input(Input.Award) === Award.None) return all(0);
  if (input(Input.Award) === Award.All) return totalPips();
  const own = ownPips(winner);
  const others = i8x16.sub(totalPips(), own);
  return input(Input.Award) === Award.Opponents ? others : i8x16.sub_sat_u(others, own);
}

/** A last tile's bonuses on lay are paid with the round, or not at all. No pass is, so those come to 0. */
function workOutLastTurn(winners: v128, blocked: v128): void {
  const wentOut = i8x16.eq(finish, all(Finish.Out));
  if (hasBonuses(Event.Lay)) workOut(Event.Lay, wentOut, winners);
  if (hasBonuses(Event.Pass)) workOut(Event.Pass, all(0), winners);
  if (hasBonuses(Event.Out)) workOut(Event.Out, wentOut, winners);
  if (hasBonuses(Event.Block)) workOut(Event.Block, blocked, winners);
}

/** Works out how each lane's round ended, who won it, and for which pips and bonuses. */
export function judgeRounds(): void {
  const lastSide = v128.and(lastToLay, all(input(Input.Teams) ? 1 : 7));
  const winner = pick(i8x16.eq(finish, all(Finish.Block)), blockWinner(lastSide), lastSide);
  const tied = v128.and(i8x16.eq(finish, all(Finish.Block)), i8x16.eq(winner, all(NOBODY)));
  const unwon = v128.or(i8x16.eq(finish, all(Finish.Target)), tied);
  store<v128>(WINNERS, v128.andnot(winner, unwon));
  store<v128>(AWARDED_PIPS, v128.andnot(awardedPips(winner), unwon));
  store<v128>(LAST_COUNTS, v128.and(i8x16.eq(finish, all(Finish.Out)), endsPoints()));
  store<v128>(LAST_REPEATS, i8x16.abs(wentOutAgain));
  wentOutAgain = all(0);
  store<v128>(FINISHES, pick(i8x16.eq(finish, all(Finish.Out)), wayOut(), pick(tied, all(Finish.Tied), finish)));
  workOutLastTurn(get(WINNERS), v128.andnot(i8x16.eq(finish, all(Finish.Block)), tied));
}

export function awardIn(lane: i32): i32 {
  return input(Input.Awards + load<u8>(AWARDED_PIPS + lane));
}

/** The bonus for the way that the lane's round ended. */
export function bonusIn(lane: i32): i32 {
  return input(Input.Bonuses + load<u8>(FINISHES + lane));
}

/** All that the lane's last turn earns, if the rules let its side keep it. */
export function lastTurnPoints(lane: i32, roundBonus: i32): i32 {
  let points = awardIn(lane) + bonusIn(lane) + roundBonus * input(Input.PaysRoundBonus + load<u8>(FINISHES + lane));
  points += load<u8>(LAST_COUNTS + lane) + input(Input.PassBonus) * load<u8>(LAST_REPEATS + lane);
  for (let bonus = 0; bonus < firstBonus(Event.Count); bonus++) points += payoutIn(lane, bonus);
  return points;
}

/** Adds the last turns to the lanes' own scores. One that breaks a streak pays nothing, and may wipe them. */
export function payLastTurn(wipes: bool): void {
  for (let lane = 0; lane < Size.Lanes; lane++) {
    const side = <i32>load<u8>(WINNERS + lane);
    const score = load<i32>(scoresOf(side) + lane * 4) + lastTurnPoints(lane, load<i32>(Lane.RoundBonus + lane * 4));
    if (input(Input.ResetsStreak) && load<u8>(handOf(side ^ 1) + Slot.HadPoints + lane)) {
      if (!wipes || <i32>load<u8>(FINISHES + lane) < Finish.Out) continue;
      store<i32>(scoresOf(0) + lane * 4, 0);
      store<i32>(scoresOf(1) + lane * 4, 0);
    } else if (!input(Input.FinishesExactly) || score <= input(Input.Target)) {
      store<i32>(scoresOf(side) + lane * 4, score);
    }
  }
}
