// A match's games between rounds: the engine's `Game`, and each game's scoresheet.
import { Column, Sheet, Source } from '../../scoring/scoresheet';
import { input } from './lanes';
import { Finish, Input, NextLead, Size } from './protocol';
import { awardIn, bonusIn, FINISHES, HALFWAY, NOBODY, OPENING_PASSES, PASS_BONUSES, WINNERS } from './scoring';
import { handOf, lastToLay, scoresOf, sideCount, Slot } from './rounds';

/** The words of a game, which come before its scoresheet. */
export const enum Game {
  /** Two bits for each seat, which say who plays it. */
  LineUp = -6,
  DealSet = -5,
  /** The address of this round's deal. */
  Deal = -4,
  /** Who opens the next round, or -1 if it is led as round 1 is. */
  Opener = -3,
  BonusesUsed = -2,
  /** The next game in the same queue. */
  Next = -1,
}

export const GAME_WORDS = 6;
export const GAMES = memory.data(
  Size.MatchGames * (GAME_WORDS + Sheet.Columns + Size.MatchSeats * Column.Length) * 4,
  16,
);

const BLOCKERS = memory.data(16, 16);

export function read(sheet: usize, word: i32): i32 {
  return load<i32>(sheet + word * 4);
}

export function write(sheet: usize, word: i32, value: i32): void {
  store<i32>(sheet + word * 4, value);
}

function add(sheet: usize, word: i32, amount: i32): void {
  write(sheet, word, read(sheet, word) + amount);
}

export function columnOf(game: usize, side: i32): usize {
  return game + (Sheet.Columns + side * Column.Length) * 4;
}

/** `place` is below twice `count`. */
export function wrapped(place: i32, count: i32): i32 {
  return select(place - count, place, place >= count);
}

/** The side at the real table of a lane's side, the lane having been turned so that the opener sits first. */
export function realSide(side: i32, opener: i32): i32 {
  return input(Input.Teams) ? (side + opener) & 1 : wrapped(side + opener, input(Input.Players));
}

function notePlay(game: usize, lane: i32, opener: i32): void {
  for (let side = 0; side < sideCount(); side++) {
    const column = columnOf(game, realSide(side, opener));
    const score = load<i32>(scoresOf(side) + lane * 4);
    const forPasses = input(Input.PassBonus) * load<u8>(PASS_BONUSES + side * 16 + lane);
    const forOpening = side === 0 ? input(Input.OpeningPassBonus) * load<u8>(OPENING_PASSES + lane) : 0;
    add(column, Column.Points + Source.PassBonus, forPasses);
    add(column, Column.Points + Source.OpeningPassBonus, forOpening);
    add(column, Column.Points + Source.Count, score - read(column, Column.Score) - forPasses - forOpening);
    write(column, Column.Score, score);
    if (score >= input(Input.Target)) write(game, Sheet.Winner, realSide(side, opener));
  }
  const halfway = <i32>load<u8>(HALFWAY + lane);
  if (halfway !== NOBODY && read(game, Sheet.FirstToHalfway) < 0) {
    write(game, Sheet.FirstToHalfway, realSide(halfway, opener));
  }
}

function pipsIn(lane: i32, seat: i32): i32 {
  return load<u8>(handOf(seat) + Slot.Pips + lane);
}

/** The winning seat in a lane, or its opener where nobody won. */
function winningSeat(lane: i32, finish: i32, side: i32): i32 {
  if (finish < Finish.Out || !input(Input.Teams)) return side;
  store<v128>(BLOCKERS, lastToLay);
  const lastSeat = <i32>load<u8>(BLOCKERS + lane);
  const first = (lastSeat + ((lastSeat ^ side) & 1)) & 3;
  const yields =
    finish === Finish.Block && input(Input.LightestPlayer) && pipsIn(lane, first ^ 2) < pipsIn(lane, first);
  return yields ? first ^ 2 : first;
}

function nextOpener(lane: i32, finish: i32, side: i32, opener: i32): i32 {
  if (input(Input.NextLead) === NextLead.AsFirst) return -1;
  const steps = input(Input.NextLead) === NextLead.Rotate ? 1 : winningSeat(lane, finish, side);
  return wrapped(opener + steps, input(Input.Players));
}

/** Writes a lane's finished round on its game's sheet. How a round ends is unpredictable, so little here branches on it. */
export function noteRound(game: usize, lane: i32, opener: i32, round: i32, scoresInPlay: bool): void {
  if (scoresInPlay) notePlay(game, lane, opener);
  const finish = <i32>load<u8>(FINISHES + lane);
  const place = <i32>load<u8>(WINNERS + lane);
  const side = realSide(place, opener);
  const column = columnOf(game, side);
  const isWon = i32(finish >= Finish.Out);
  const isBlocked = i32(finish === Finish.Block) | i32(finish === Finish.Tied);
  const bonusesUsed = read(game, Game.BonusesUsed);
  const roundBonus = input(Input.RoundBonuses + bonusesUsed) * input(Input.PaysRoundBonus + finish);
  const award = awardIn(lane);
  const bonus = bonusIn(lane);
  const score = read(column, Column.Score) + award + bonus + roundBonus;
  write(column, Column.Score, score);
  add(column, Column.Points + Source.Award, award);
  add(column, Column.Points + Source.RoundBonus, roundBonus);
  add(column, Column.Points + input(Input.BonusSources + finish), bonus);
  add(column, Column.RoundsWon, isWon);
  add(column, Column.Capicus, i32(finish === Finish.Capicu));
  add(column, Column.DoubleBlanks, i32(finish === Finish.DoubleBlank));
  add(columnOf(game, place), Column.PlaceWins, isWon);
  add(game, Sheet.Blocked, isBlocked);
  add(game, Sheet.Tied, i32(finish === Finish.Tied));
  write(game, Sheet.Rounds, round);
  if (round === 1) {
    write(game, Sheet.FirstOpener, opener);
    write(game, Sheet.FirstRoundWinner, select(side, -1, isWon));
  }
  const halfway = read(game, Sheet.FirstToHalfway);
  write(game, Sheet.FirstToHalfway, select(side, halfway, i32(halfway < 0) & i32(2 * score >= input(Input.Target))));
  write(game, Sheet.Winner, select(side, read(game, Sheet.Winner), score >= input(Input.Target)));
  const movesOn = 1 - (isBlocked & input(Input.CarriesRoundBonus));
  write(game, Game.BonusesUsed, min(bonusesUsed + movesOn, Input.Length - Input.RoundBonuses - 1));
  write(game, Game.Opener, nextOpener(lane, finish, place, opener));
}
