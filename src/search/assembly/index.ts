// The playout kernel: double-six, two ends, no draws. ../kernel.ts is its host.
import { WORLDS } from './dealer';
import { deal, ODDS } from './input-dealer';
import { readWeights } from './features';
import { all, INPUT, input, isZero, maskOf } from './lanes';
import { keyWorlds } from './luck';
import { heuristic, pipDump, random } from './policies';
import { Input, LanePolicy, Size } from './protocol';
import { countPoints, readCountPoints, scoreInPlay, scoreRounds } from './scoring';
import {
  handOf,
  lastToLay,
  lay,
  left,
  leftWeight,
  ON_RIGHT,
  pass,
  playing,
  POINTS,
  prepareOpening,
  right,
  rightWeight,
  rowOf,
  seatSearcher,
  setOut,
  sideCount,
  sideOf,
} from './table';

/** By move, two lists with a word for each world: the searcher's points, and the best other side's. */
const RESULTS = memory.data(Size.MostMoves * 2 * Size.Block * 4, 16);

export { deal, INPUT, ODDS, RESULTS, WORLDS };
export { CHANCES, countWays, PLAN } from './deal-table';
export { BONEYARDS, deal as dealWorlds } from './dealer';

function choose(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  if (input(Input.Policy) === LanePolicy.PipDump) return pipDump(onLeft, onRight, turn);
  if (input(Input.Policy) === LanePolicy.Random) return random(onLeft, onRight, turn);
  return heuristic(seat, onLeft, onRight, turn);
}

function layAndScore(seat: i32, lays: v128, move: v128): void {
  const laysAgain = v128.and(lays, i8x16.eq(lastToLay, all(seat)));
  lay(seat, lays, move, input(Input.Policy) === LanePolicy.Heuristic);
  if (input(Input.Counted) | input(Input.PassBonus)) {
    const points = v128.and(lays, countPoints(i8x16.add(leftWeight, rightWeight)));
    scoreInPlay(seat, points, laysAgain, input(Input.PassBonus));
  }
}

/** The lanes whose right end offers nothing that the left does not. A weightless left end is an opening double's. */
function interchangeable(): v128 {
  return v128.and(i8x16.eq(left, right), v128.or(i8x16.eq(leftWeight, rightWeight), isZero(leftWeight)));
}

function playOut(first: i32): void {
  const high = (first >> 4) & 15;
  const low = first & 15;
  let passBonus = 0;
  if (input(Input.IsOpening)) {
    prepareOpening(high, low);
    passBonus = input(Input.OpeningPassBonus) * (high === low ? 1 : 2);
  }
  let seat = input(Input.Seat);
  let lays = maskOf(true);
  let move = all(first >> 8 ? low : low | ON_RIGHT);
  for (let turn = input(Input.TurnCount) + 1; ; turn++) {
    layAndScore(seat, lays, move);
    if (!v128.any_true(playing)) return;
    seat = seat + 1 === input(Input.Players) ? 0 : seat + 1;
    const onLeft = v128.and(playing, rowOf(handOf(seat), left));
    const onRight = v128.and(v128.andnot(playing, interchangeable()), rowOf(handOf(seat), right));
    lays = v128.not(isZero(v128.or(onLeft, onRight)));
    const passes = v128.andnot(playing, lays);
    pass(seat, passes, input(Input.Policy) === LanePolicy.Heuristic);
    if (passBonus > 0) scoreInPlay(input(Input.Seat), all(0), passes, passBonus);
    passBonus = 0;
    move = choose(seat, onLeft, onRight, turn);
  }
}

function writeResults(results: usize): void {
  const side = sideOf(input(Input.Seat));
  for (let at = 0; at < Size.Lanes * 4; at += 16) {
    let best = all(0);
    for (let other = 0; other < sideCount(); other++) {
      if (other !== side) best = i32x4.max_s(best, load<v128>(POINTS + other * Size.Lanes * 4 + at));
    }
    store<v128>(results + at, load<v128>(POINTS + side * Size.Lanes * 4 + at));
    store<v128>(results + Size.Block * 4 + at, best);
  }
}

/** Plays every move out on the first `count` worlds dealt. World `w` takes its luck from `firstKey + w`. */
export function play(count: i32, firstKey: i32): void {
  if (input(Input.Counted)) readCountPoints();
  if (input(Input.Policy) === LanePolicy.Heuristic) readWeights();
  for (let world = 0; world < count; world += Size.Lanes) {
    const batch = WORLDS + (world / Size.Lanes) * Size.BatchBytes;
    seatSearcher(batch);
    keyWorlds(firstKey + world);
    for (let move = 0; move < input(Input.MoveCount); move++) {
      setOut(batch);
      playOut(input(Input.Moves + move));
      scoreRounds();
      writeResults(RESULTS + (move * 2 * Size.Block + world) * 4);
    }
  }
}
