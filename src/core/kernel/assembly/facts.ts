// The facts that users' bonuses on `out` and `block` may name, as ../../engine/bonuses.ts gives them.
import { Fact } from '../../language/facts';
import { all, input, pick } from './lanes';
import { Finish, Input } from './protocol';
import {
  finish,
  handOf,
  isNamed,
  lastToLay,
  left,
  leftIsDouble,
  leftWeight,
  ON_RIGHT,
  right,
  rightIsDouble,
  rightWeight,
  scoresOf,
  sideCount,
  Slot,
} from './rounds';
import { ownPips, totalPips, WINNERS } from './scoring';

const TILE_FACTS = (1 << Fact.High) | (1 << Fact.Low) | (1 << Fact.Double) | (1 << Fact.EqualEnds);

let round = 0;
let tilesLaid = i8x16.splat(0);
// Of the last tile: the number that it covered, the one that it opened and the other end's, and the passes before it.
let covered = i8x16.splat(0);
let opened = i8x16.splat(0);
let kept = i8x16.splat(0);
let passes = i8x16.splat(0);

export function beginFacts(roundNumber: i32, laid: i32): void {
  round = roundNumber;
  tilesLaid = all(laid);
}

/** Keeps what a tile that is about to be laid would leave no trace of. */
export function noteLaying(seat: i32, lays: v128, move: v128): void {
  tilesLaid = i8x16.sub(tilesLaid, lays);
  if (input(Input.Named) & TILE_FACTS) {
    const coversLeft = i8x16.lt_s(move, all(ON_RIGHT));
    covered = pick(lays, pick(coversLeft, left, right), covered);
    opened = pick(lays, v128.and(move, all(ON_RIGHT - 1)), opened);
    if (isNamed(Fact.EqualEnds)) kept = pick(lays, pick(coversLeft, right, left), kept);
  }
  if (isNamed(Fact.Passes)) {
    const between = i8x16.sub(all((seat - 1) & 255), lastToLay);
    passes = pick(lays, i8x16.min_u(between, i8x16.add(between, all(input(Input.Players)))), passes);
  }
}

function tilesLeft(): v128 {
  let tiles = all(0);
  for (let seat = 0; seat < input(Input.Players); seat++) {
    tiles = pick(i8x16.eq(lastToLay, all(seat)), load<v128>(handOf(seat) + Slot.Size), tiles);
  }
  return tiles;
}

function smallFact(fact: i32): v128 {
  switch (fact) {
    case Fact.High:
      return i8x16.max_u(covered, opened);
    case Fact.Low:
      return i8x16.min_u(covered, opened);
    case Fact.Double:
      return i8x16.abs(i8x16.eq(covered, opened));
    case Fact.Laid:
      return tilesLaid;
    case Fact.Left:
      return tilesLeft();
    case Fact.Count:
      return i8x16.add(leftWeight, rightWeight);
    case Fact.EqualEnds:
      return i8x16.abs(i8x16.eq(kept, opened));
    case Fact.DoubleEnd:
      return i8x16.abs(v128.or(leftIsDouble, rightIsDouble));
    case Fact.Passes:
      return pick(i8x16.eq(finish, all(Finish.Block)), all(input(Input.Players)), passes);
    case Fact.OwnPips:
      return ownPips(load<v128>(WINNERS));
    case Fact.OtherPips:
      return i8x16.sub(totalPips(), ownPips(load<v128>(WINNERS)));
  }
  return all(0);
}

/** Four lanes' bytes, as words. */
export function widened(bytes: usize): v128 {
  return i32x4.extend_low_i16x8_u(v128.load8x8_u(bytes));
}

/** The winner's score, or the best of the others'. A round's last turn is paid later, so it is not yet in them. */
function scoreOf(isOwn: bool, lane: i32): v128 {
  let best = all(0);
  for (let side = 0; side < sideCount(); side++) {
    const isWinner = i32x4.eq(widened(WINNERS + lane), i32x4.splat(side));
    const score = load<v128>(scoresOf(side) + lane * 4);
    best = i32x4.max_s(best, isOwn ? v128.and(score, isWinner) : v128.andnot(score, isWinner));
  }
  return best;
}

const BYTES = memory.data(32, 16);

/** Writes a fact of the finished rounds, a word for each lane. */
export function writeFact(fact: i32, words: usize): void {
  store<v128>(BYTES, smallFact(fact));
  for (let lane = 0; lane < 16; lane += 4) {
    let values = widened(BYTES + lane);
    if (fact === Fact.Round) values = i32x4.splat(round);
    else if (fact === Fact.OwnScore || fact === Fact.OtherScore) values = scoreOf(fact === Fact.OwnScore, lane);
    store<v128>(words + lane * 4, values);
  }
}
