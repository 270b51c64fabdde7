// Plays one round of 16 games. Each lane is turned so that its opener sits first, and all then have one line-up.
import { Column } from '../../rules/scoresheet';
import { drawTile, setBoneyard, sizeBoneyards } from './boneyard';
import { earnedBy, firstBonus } from './bonuses';
import { playBranches } from './branches';
import { HALFWAY, NOBODY, OPENING_PASSES, PASS_BONUSES } from './in-play';
import { all, input, keeps, transpose } from './lanes';
import { Deal } from './match-deals';
import { columnOf, Game, noteRound, read, realSide, wrapped } from './match-games';
import { Keeps, Lane, Slot } from './memory';
import { clearNotes, fillWords } from './notes';
import { chooseOpening } from './policies';
import { Event, Input, Size } from './protocol';
import { handOf, moveFor, resume, scoresOf, seatAfter, sideCount } from './rounds';
import { judgeRounds } from './scoring';
import { DEAL_SETS, OPENERS, restartStreams } from './streams';
import { playOn } from './turns';

// A vector for each lane, to be transposed: two hands, the other two, and the opener's tiles as dealt.
const FIRST_HANDS = memory.data(256, 16);
const LAST_HANDS = memory.data(256, 16);
const OPENERS_TILES = memory.data(256, 16);
const LEAD_TILES = memory.data(16, 16);
const LANE_NUMBERS = memory.data<u8>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 16);

/** Where the address of each lane's game is listed. */
let laneGames: usize = 0;

function gameIn(lane: i32): usize {
  return load<usize>(laneGames + lane * 4);
}

function dealIn(lane: i32): usize {
  return read(gameIn(lane), Game.Deal);
}

function openerIn(lane: i32): i32 {
  return load<i32>(OPENERS + lane * 4);
}

function setOutHands(): void {
  for (let lane = 0; lane < Size.Lanes; lane++) {
    const deal = dealIn(lane);
    const opener = read(gameIn(lane), Game.Opener);
    store<i32>(OPENERS + lane * 4, opener);
    store<i32>(DEAL_SETS + lane * 4, read(gameIn(lane), Game.DealSet));
    store<v128>(FIRST_HANDS + lane * 16, load<v128>(deal + opener * 8, Deal.Hands));
    store<v128>(LAST_HANDS + lane * 16, load<v128>(deal + opener * 8, Deal.Hands + 16));
    store<v128>(OPENERS_TILES + lane * 16, load<v128>(deal + opener * input(Input.HandSize), Deal.Order));
    store<u8>(LEAD_TILES + lane, load<u8>(deal, Deal.LeadTile));
  }
  transpose(FIRST_HANDS, handOf(0), handOf(1));
  if (input(Input.Players) > 2) transpose(LAST_HANDS, handOf(2), handOf(3));
  for (let seat = 0; seat < input(Input.Players); seat++) {
    store<v128>(handOf(seat) + Slot.Size, all(input(Input.HandSize)));
    store<v128>(handOf(seat) + Slot.Lacks, all(0));
    store<v128>(handOf(seat) + Slot.Opened, all(0));
  }
  for (let number = 0; number < 7; number++) store<v128>(Lane.Unlaid + number * 16, all(127));
  store<v128>(Lane.UnlaidPips, all(168));
}

function setOutBoneyards(isForced: bool): void {
  const players = input(Input.Players);
  const dealt = players * input(Input.HandSize);
  sizeBoneyards(28 - dealt);
  for (let lane = 0; lane < Size.Lanes; lane++) {
    const deal = dealIn(lane);
    setBoneyard(lane, deal + dealt);
    if (!isForced) continue;
    let seat = wrapped(load<u8>(deal, Deal.Lot) + players - openerIn(lane), players);
    for (let draws = <i32>load<u8>(deal, Deal.LeadDraws); draws > 0; draws--, seat = seatAfter(seat))
      drawTile(lane, seat);
  }
}

function setOutScores(): void {
  for (let side = 0; side < sideCount(); side++) {
    store<v128>(PASS_BONUSES + side * 16, all(0));
    for (let lane = 0; lane < Size.Lanes; lane++) {
      const score = read(columnOf(gameIn(lane), realSide(side, openerIn(lane))), Column.Score);
      store<i32>(scoresOf(side) + lane * 4, score);
      store<u8>(handOf(side) + Slot.HadPoints + lane, -i32(score > 0));
    }
    for (let bonus = 0; bonus < firstBonus(Event.Out); bonus++) fillWords(earnedBy(side, bonus), 0);
  }
  store<v128>(OPENING_PASSES, all(0));
  store<v128>(HALFWAY, all(NOBODY));
}

function setOutRound(round: i32): void {
  fillWords(Lane.Round, round);
  for (let lane = 0; lane < Size.Lanes; lane++) {
    store<i32>(Lane.RoundBonus + lane * 4, input(Input.RoundBonuses + read(gameIn(lane), Game.BonusesUsed)));
  }
}

function freeLead(): v128 {
  transpose(OPENERS_TILES, OPENERS_TILES, OPENERS_TILES + 128);
  return chooseOpening(0, OPENERS_TILES);
}

/** Plays the first `count` of the games listed. The other lanes must hold some game too, which is left as it is. */
export function playLanes(games: usize, count: i32, round: i32, isForced: bool): void {
  const scoresInPlay =
    (input(Input.CountScores) | input(Input.PassBonus) | input(Input.OpeningPassBonus) | firstBonus(Event.Out)) !== 0;
  laneGames = games;
  setOutHands();
  if (keeps(Keeps.LastTile | Keeps.Past | Keeps.Passes)) clearNotes();
  if (input(Input.Draws)) setOutBoneyards(isForced);
  if (scoresInPlay || keeps(Keeps.Scores)) setOutScores();
  if (keeps(Keeps.Round)) setOutRound(round);
  restartStreams(round);
  resume(i8x16.lt_s(load<v128>(LANE_NUMBERS), all(count)), all(NOBODY));
  const tile = isForced ? load<v128>(LEAD_TILES) : freeLead();
  playOn(0, moveFor(tile, true), 0, true, input(Input.Learners) !== 0);
  judgeRounds();
  for (let lane = 0; lane < count; lane++) noteRound(gameIn(lane), lane, openerIn(lane), round, scoresInPlay);
  if (input(Input.Learners)) playBranches();
}
