// For fitting weights. At a learner's choice the round is saved, and once it is over, another move is played out from
// there on the same deal. ../../fitting/plain-pairs.ts says the same plainly.
import { drawableOf } from './boneyard';
import { all, get, input, isListedAt, listedAt, scrambleWord, set } from './lanes';
import { keyLanes, useStreams } from './luck';
import { Address, Lane, Listed, Slot, Spread } from './memory';
import { addPairs, describe, passOnFullBlock } from './pairs';
import { playerAt, takeWeighed } from './players';
import { Input, Size } from './protocol';
import { coveredBy, lastToLay, moveFor, openedBy, playing, resume, scoresOf, sideCount, sideOf } from './rounds';
import { judgeRounds, payLastTurn } from './scoring';
import { DEAL_SETS } from './streams';
import { playOn } from './turns';

const enum Branch {
  Seat = 0,
  Turn = 4,
  Opens = 8,
  /** Vectors: the lanes that branch, who laid last, the move made and the other one. */
  Lanes = 16,
  LastToLay = 32,
  Made = 48,
  Other = 64,
  /** A word for each lane: the other move's score less the best, and the key of its luck. */
  Scores = 80,
  Keys = 144,
  State = 208,
  Length = State + Lane.Seats - Spread.Ends + Size.MatchSeats * Slot.Length,
}

/** A round has fewer turns than this, passes included. */
const BRANCHES = memory.data(128 * Branch.Length, 16);
/** By side, its lead in each lane as the round really ended. */
const LEADS = memory.data(Size.MatchSeats * 64, 16);
const CHANGES = memory.data(64, 16);
/** The tiles laid in the games themselves, and in their branches. */
export const TILES_LAID = memory.data(8, 8);

let branchesEnd: usize = BRANCHES;

const STATE = SPINNERS ? <i32>Spread.Ends : <i32>Lane.Left;

function stateBytes(): usize {
  return Lane.Seats - STATE + input(Input.Players) * Slot.Length;
}

/** Each other move gets a random head start within the reach, and the one that then leads the best move, if any, is taken. */
function pickOther(branch: usize, lane: i32, end: usize): void {
  const made = load<u8>(branch + Branch.Made + lane);
  let best: usize = Address.Moves;
  while (load<u8>(best + Listed.Move + lane) !== made) best += Listed.Length;
  const game = scrambleWord(input(Input.SeedKey) + load<i32>(DEAL_SETS + lane * 4));
  const key = scrambleWord(game + (load<i32>(Lane.Round) << 7) + load<u8>(Lane.Laid + lane));
  let furthest: i64 = -1;
  store<i32>(branch + Branch.Keys + lane * 4, key);
  for (let place: usize = Address.Moves, index = 1; place < end; place += Listed.Length, index++) {
    if (!isListedAt(place, lane)) break;
    const score = load<i32>(place + Listed.Scores + lane * 4) - load<i32>(best + Listed.Scores + lane * 4);
    const ahead = <i64>score + ((<i64>(scrambleWord(key + index) >>> 17) * input(Input.Reach)) >> 15);
    if (place === best || ahead <= furthest) continue;
    furthest = ahead;
    store<u8>(branch + Branch.Lanes + lane, 255);
    store<u8>(branch + Branch.Other + lane, load<u8>(place + Listed.Move + lane));
    store<i32>(branch + Branch.Scores + lane * 4, score);
  }
}

/** Call it before the seat's move is laid. */
export function offerBranch(seat: i32, move: v128, turn: i32, opens: bool): void {
  const end = takeWeighed();
  if (end === 0 || ((input(Input.Learners) >> playerAt(seat)) & 1) === 0) return;
  const branch = branchesEnd;
  const choosing = v128.and(playing, listedAt(Address.Moves + Listed.Length));
  set(branch + Branch.Lanes, all(0));
  set(branch + Branch.Other, all(0));
  set(branch + Branch.Made, opens ? v128.or(i16x8.shl(coveredBy(move), 4), openedBy(move)) : move);
  for (let lanes = i8x16.bitmask(choosing); lanes !== 0; lanes &= lanes - 1) pickOther(branch, ctz(lanes), end);
  if (!v128.any_true(get(branch + Branch.Lanes))) return;
  store<i32>(branch + Branch.Seat, seat);
  store<i32>(branch + Branch.Turn, turn);
  store<i32>(branch + Branch.Opens, i32(opens));
  set(branch + Branch.LastToLay, lastToLay);
  memory.copy(branch + Branch.State, STATE, stateBytes());
  branchesEnd += Branch.Length;
}

/** Four lanes of a side's lead over all the others. A score counts up to the target, and reaching that counts for more. */
function leadOf(side: i32, at: i32): v128 {
  const target = i32x4.splat(input(Input.Target));
  let lead = all(0);
  for (let other = 0; other < sideCount(); other++) {
    const score = i32x4.min_s(get(scoresOf(other) + at), target);
    const worth = i32x4.add(score, v128.and(i32x4.eq(score, target), i32x4.splat(input(Input.WinWorth))));
    lead = i32x4.add(lead, i32x4.mul(worth, i32x4.splat(other === side ? sideCount() - 1 : -1)));
  }
  return lead;
}

function countLaid(count: usize, laid: v128): void {
  const words = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(laid));
  const sum = i32x4.extract_lane(words, 0) + i32x4.extract_lane(words, 1) + i32x4.extract_lane(words, 2);
  store<i32>(count, load<i32>(count) + sum + i32x4.extract_lane(words, 3));
}

function playBranch(branch: usize): void {
  const seat = load<i32>(branch + Branch.Seat);
  const opens = load<i32>(branch + Branch.Opens) !== 0;
  const lanes = get(branch + Branch.Lanes);
  const undealt = input(Input.Draws) ? 28 - input(Input.Players) * input(Input.HandSize) : 0;
  const turn = load<i32>(branch + Branch.Turn) + (SPINNERS ? drawableOf(undealt) : undealt);
  memory.copy(STATE, branch + Branch.State, stateBytes());
  const laidBefore = get(Lane.Laid);
  describe(seat, get(branch + Branch.Other), get(branch + Branch.Made), opens);
  resume(lanes, get(branch + Branch.LastToLay));
  keyLanes(branch + Branch.Keys);
  playOn(seat, moveFor(get(branch + Branch.Other), opens), turn, opens, false);
  judgeRounds();
  payLastTurn(true);
  countLaid(TILES_LAID + 4, i8x16.sub(get(Lane.Laid), laidBefore));
  const side = sideOf(seat);
  for (let at = 0; at < 64; at += 16) set(CHANGES + at, i32x4.sub(leadOf(side, at), get(LEADS + side * 64 + at)));
  addPairs(lanes, CHANGES, branch + Branch.Scores);
}

/** Call it once the round itself has been judged, and its games have no more need of the lanes. */
export function playBranches(): void {
  payLastTurn(true);
  countLaid(TILES_LAID, get(Lane.Laid));
  for (let at = 0; at < sideCount() * 64; at += 16) set(LEADS + at, leadOf(at >> 6, at & 63));
  for (let branch = BRANCHES; branch < branchesEnd; branch += Branch.Length) playBranch(branch);
  branchesEnd = BRANCHES;
  takeWeighed();
  useStreams();
  passOnFullBlock();
}
