// A search's playouts: every legal move, on the same sampled worlds.
import { drawableOf, setBoneyard, sizeBoneyards } from './boneyard';
import { readCountPoints } from './in-play';
import { all, input, keeps, maskOf, set } from './lanes';
import { keyWorlds } from './luck';
import { End, Keeps, Lane, Slot } from './memory';
import { awaitChoice, awaitNoChoice } from './next-choice';
import { dealingsOf, fillWords } from './notes';
import { seatPlayers } from './players';
import { Input, Result, Size } from './protocol';
import { handOf, moveFor, playing, resume, scoresOf, setDoubles, setEnds, sideCount, sideOf } from './rounds';
import { BONEYARDS, WORLDS } from './sampler';
import { FINISHES, judgeRounds, payLastTurn, WINNERS } from './scoring';
import { isKind, numberOn, spreadAsSearched } from './spinner-ends';
import { playOn } from './turns';

/** By move, the lists that `Result` names, each with a word for each world. */
export const RESULTS = memory.data(Size.MostMoves * Result.Length * 4, 16);

/** Of the input's own hand. */
export function heldPips(): i32 {
  let pips = 0;
  for (let number = 0; number < 7; number++) {
    const row = input(Input.Held + number);
    pips += number * (popcnt(row) + ((row >> number) & 1));
  }
  return pips;
}

/** Gives the seat to move its own hand in every world of a batch. */
function seatSearcher(batch: usize): void {
  const hand = batch + input(Input.Seat) * Size.HandBytes;
  for (let number = 0; number < 7; number++) store<v128>(hand + number * 16, all(input(Input.Held + number)));
  store<v128>(hand + Slot.Pips, all(heldPips()));
}

/** What no playout changes. */
export function setOutRound(): void {
  fillWords(Lane.Round, input(Input.RoundNumber));
  fillWords(Lane.RoundBonus, input(Input.RoundBonus));
  for (let seat = 0; seat < input(Input.Players); seat++) {
    set(handOf(seat) + Slot.Led, maskOf(seat === input(Input.Opener)));
    set(handOf(seat) + Slot.HadPoints, maskOf(input(Input.ScoresBeforeRound + seat) > 0));
  }
}

function setOutNotes(): void {
  set(Lane.Laid, all(input(Input.TilesLaid)));
  set(Lane.Passes, all(input(Input.Passes)));
  set(Lane.Lead, all(input(Input.Lead)));
  set(Lane.LeadNumbers, all(input(Input.LeadNumbers)));
  for (let seat = 0; seat < input(Input.Players); seat++) {
    set(handOf(seat) + Slot.Covered, all(input(Input.Covered + seat)));
    set(handOf(seat) + Slot.Passed, maskOf(((input(Input.Passed) >> seat) & 1) !== 0));
    set(handOf(seat) + Slot.SidePasses, all(input(Input.SidePasses + seat)));
    set(dealingsOf(seat), all(input(Input.Dealings + seat) & 127));
    set(dealingsOf(seat) + 16, all(input(Input.Dealings + seat) >> 16));
  }
}

function setOutTwoEnds(): void {
  const left = all(input(Input.Ends));
  const right = all(input(Input.Ends + 1));
  const tells = all(input(Input.TellsDoubles));
  setEnds(numberOn(left), numberOn(right), all(input(Input.Weights)), all(input(Input.Weights + 1)));
  setDoubles(v128.and(tells, isKind(left, End.Double)), v128.and(tells, isKind(right, End.Double)));
}

/** Sets out the position searched, with the hands of the 16 worlds from `world` on. */
export function setOut(batch: usize, world: i32): void {
  for (let seat = 0; seat < input(Input.Players); seat++) {
    const hand = handOf(seat);
    for (let at = 0; at < Size.HandBytes; at += 16)
      store<v128>(hand + at, load<v128>(batch + seat * Size.HandBytes + at));
    store<v128>(hand + Slot.Size, all(input(Input.Sizes + seat)));
    store<v128>(hand + Slot.Lacks, all(input(Input.Lacks + seat)));
    store<v128>(hand + Slot.Opened, all(input(Input.Opened + seat)));
  }
  for (let n = 0; n < 7; n++) store<v128>(Lane.Unlaid + n * 16, all(input(Input.Unlaid + n)));
  for (let at = 0; at < sideCount() * 4; at++)
    store<v128>(scoresOf(0) + at * 16, i32x4.splat(input(Input.Scores + (at >> 2))));
  if (input(Input.Draws)) {
    sizeBoneyards(input(Input.Sizes + input(Input.Players)));
    for (let lane = 0; lane < Size.Lanes; lane++) setBoneyard(lane, BONEYARDS + (world + lane) * 32);
  }
  if (SPINNERS) spreadAsSearched();
  else setOutTwoEnds();
  set(Lane.UnlaidPips, all(input(Input.UnlaidPips)));
  if (keeps(Keeps.LastTile | Keeps.Past | Keeps.Passes)) setOutNotes();
  resume(maskOf(true), all(input(Input.LastToLay) & 255));
}

function playOut(first: i32): void {
  const opens = input(Input.IsOpening) !== 0;
  const drawable = SPINNERS ? drawableOf(input(Input.Sizes + input(Input.Players))) : 0;
  playOn(input(Input.Seat), moveFor(all(first), opens), input(Input.Turn) + drawable, opens, false);
}

/** What a side has scored in this round, in four lanes. */
function pointsOf(side: i32, at: i32): v128 {
  return i32x4.sub(load<v128>(scoresOf(side) + at), i32x4.splat(input(Input.ScoresBeforeRound + side)));
}

function wordsOf(bytes: usize): v128 {
  return i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(bytes)));
}

function writeResults(results: usize): void {
  const side = sideOf(input(Input.Seat));
  for (let at = 0; at < Size.Lanes * 4; at += 16) {
    let best = all(0);
    for (let each = 0; each < sideCount(); each++) {
      if (each !== side) best = i32x4.max_s(best, pointsOf(each, at));
      store<v128>(results + (Result.Scores + each * Size.Block) * 4 + at, load<v128>(scoresOf(each) + at));
    }
    store<v128>(results + at, pointsOf(side, at));
    store<v128>(results + Result.Other * 4 + at, best);
    store<v128>(results + Result.Finish * 4 + at, wordsOf(FINISHES + at / 4));
    store<v128>(results + Result.Winner * 4 + at, wordsOf(WINNERS + at / 4));
  }
}

/** Plays every move out on the first `count` worlds dealt. World `w` takes its luck from `firstKey + w`. */
export function playWorlds(count: i32, firstKey: i32): void {
  readCountPoints();
  setOutRound();
  seatPlayers(0);
  for (let world = 0; world < count; world += Size.Lanes) {
    const batch = WORLDS + (world / Size.Lanes) * Size.BatchBytes;
    seatSearcher(batch);
    keyWorlds(firstKey + world);
    for (let move = 0; move < input(Input.MoveCount); move++) {
      const results = RESULTS + (move * Result.Length + world) * 4;
      setOut(batch, world);
      awaitChoice(results);
      if (!v128.any_true(playing)) continue;
      playOut(input(Input.Moves + move));
      judgeRounds();
      payLastTurn(false);
      writeResults(results);
    }
  }
  awaitNoChoice();
}
