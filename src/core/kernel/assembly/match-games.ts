// A match's games between rounds: the engine's `Game`, and each game's scoresheet.
import { Column, Sheet, Source } from '../../rules/scoresheet';
import { earnedBy, firstBonus, payoutIn } from './bonuses';
import { HALFWAY, NOBODY, OPENING_PASSES, PASS_BONUSES } from './in-play';
import { get, input, set } from './lanes';
import { Slot } from './memory';
import { BlockWinner, Event, Finish, Input, NextLead, Size } from './protocol';
import { handOf, lastToLay, scoresOf, sideCount } from './rounds';
import { awardIn, bonusIn, FINISHES, LAST_COUNTS, LAST_REPEATS, lastTurnPoints, WINNERS } from './scoring';

/** The words of a game, which come before its scoresheet. */
export const enum Game {
  /** Two bits for each seat, which say who plays it. */
  LineUp = -5,
  DealSet = -4,
  /** The address of this round's deal. */
  Deal = -3,
  /** Who opens the next round, or -1 if it is led as round 1 is. */
  Opener = -2,
  BonusesUsed = -1,
}

export const GAME_WORDS = 5;
export const GAMES = memory.data(
  Size.MatchGames * (GAME_WORDS + Sheet.Columns + Size.MatchSeats * (Column.Points + Size.MostSources)) * 4,
  16,
);

const BLOCKERS = memory.data(16, 16);

/** By `Finish`, what a round adds to the first four words of the sheet, and then of its winner's column. */
const ROUND_COUNTS = memory.data(6 * 32, 16);
for (let finish = 0; finish <= Finish.Block; finish++) {
  const sheet = ROUND_COUNTS + finish * 32;
  write(sheet, Sheet.Rounds, 1);
  write(sheet, Sheet.Blocked, i32(finish === Finish.Block || finish === Finish.Tied));
  write(sheet, Sheet.Tied, i32(finish === Finish.Tied));
  write(sheet + 16, Column.RoundsWon, i32(finish >= Finish.Out));
  write(sheet + 16, Column.Capicus, i32(finish === Finish.Capicu));
  write(sheet + 16, Column.DoubleBlanks, i32(finish === Finish.DoubleBlank));
}

export function read(sheet: usize, word: i32): i32 {
  return load<i32>(sheet + word * 4);
}

export function write(sheet: usize, word: i32, value: i32): void {
  store<i32>(sheet + word * 4, value);
}

function add(sheet: usize, word: i32, amount: i32): void {
  write(sheet, word, read(sheet, word) + amount);
}

export function columnWords(): i32 {
  return Column.Points + input(Input.Sources);
}

export function columnOf(game: usize, side: i32): usize {
  return game + (Sheet.Columns + side * columnWords()) * 4;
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
    let forCounts = score - read(column, Column.Score) - forPasses - forOpening;
    for (let bonus = 0; bonus < firstBonus(Event.Out); bonus++) {
      forCounts -= credit(column, input(Input.OwnSources + bonus), load<i32>(earnedBy(side, bonus) + lane * 4));
    }
    add(column, Column.Points + Source.Count, forCounts);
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
    finish === Finish.Block &&
    input(Input.BlockWinner) === BlockWinner.LightestPlayer &&
    pipsIn(lane, first ^ 2) < pipsIn(lane, first);
  return yields ? first ^ 2 : first;
}

function nextOpener(lane: i32, finish: i32, side: i32, opener: i32): i32 {
  if (input(Input.NextLead) === NextLead.AsFirst) return -1;
  if (input(Input.TieLeadsAsFirst) && finish < Finish.Out) return -1;
  const steps = input(Input.NextLead) === NextLead.Rotate ? 1 : winningSeat(lane, finish, side);
  return wrapped(opener + steps, input(Input.Players));
}

function credit(column: usize, source: i32, points: i32): i32 {
  add(column, Column.Points + source, points);
  return points;
}

/** Credits a round's last turn to its sources, times `kept`, which is 0 if it is void. Returns the sum. */
function creditLastTurn(column: usize, lane: i32, roundBonus: i32, scoresInPlay: bool, kept: i32): i32 {
  const finish = <i32>load<u8>(FINISHES + lane);
  let points = credit(column, Source.Award, kept * awardIn(lane));
  points += credit(column, Source.RoundBonus, kept * roundBonus * input(Input.PaysRoundBonus + finish));
  points += credit(column, input(Input.BonusSources + finish), kept * bonusIn(lane));
  if (scoresInPlay) {
    points += credit(column, Source.Count, kept * load<u8>(LAST_COUNTS + lane));
    points += credit(column, Source.PassBonus, kept * input(Input.PassBonus) * load<u8>(LAST_REPEATS + lane));
  }
  for (let bonus = 0; bonus < firstBonus(Event.Count); bonus++) {
    points += credit(column, input(Input.OwnSources + bonus), kept * payoutIn(lane, bonus));
  }
  return points;
}

/** Writes a lane's finished round on its game's sheet. How a round ends is unpredictable, so little here branches on it. */
export function noteRound(game: usize, lane: i32, opener: i32, round: i32, scoresInPlay: bool): void {
  const finish = <i32>load<u8>(FINISHES + lane);
  const place = <i32>load<u8>(WINNERS + lane);
  const side = realSide(place, opener);
  const column = columnOf(game, side);
  const isWon = i32(finish >= Finish.Out);
  const counts = ROUND_COUNTS + finish * 32;
  set(game, i32x4.add(get(game), get(counts)));
  set(column, i32x4.add(get(column), get(counts + 16)));
  const breaksStreak = input(Input.ResetsStreak) ? isWon & i32(read(columnOf(game, side ^ 1), Column.Score) > 0) : 0;
  if (scoresInPlay) notePlay(game, lane, opener);
  const bonusesUsed = read(game, Game.BonusesUsed);
  const roundBonus = input(Input.RoundBonuses + bonusesUsed);
  const kept = 1 - breaksStreak;
  const overshoots =
    input(Input.FinishesExactly) !== 0 &&
    read(column, Column.Score) + lastTurnPoints(lane, roundBonus) > input(Input.Target);
  const points = creditLastTurn(column, lane, roundBonus, scoresInPlay, kept & i32(!overshoots));
  const score = kept * read(column, Column.Score) + points;
  write(column, Column.Score, score);
  if (input(Input.ResetsStreak)) {
    write(columnOf(game, side ^ 1), Column.Score, kept * read(columnOf(game, side ^ 1), Column.Score));
  }
  add(columnOf(game, place), Column.PlaceWins, isWon);
  if (round === 1) {
    write(game, Sheet.FirstOpener, opener);
    write(game, Sheet.FirstRoundWinner, select(side, -1, isWon));
  }
  const halfway = read(game, Sheet.FirstToHalfway);
  write(game, Sheet.FirstToHalfway, select(side, halfway, i32(halfway < 0) & i32(2 * score >= input(Input.Target))));
  write(game, Sheet.Winner, select(side, read(game, Sheet.Winner), score >= input(Input.Target)));
  const movesOn = 1 - (read(counts, Sheet.Blocked) & input(Input.CarriesRoundBonus));
  write(game, Game.BonusesUsed, min(bonusesUsed + movesOn, Input.Length - Input.RoundBonuses - 1));
  write(game, Game.Opener, select(-1, nextOpener(lane, finish, place, opener), breaksStreak));
}
