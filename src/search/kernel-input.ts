import { handSize, lackedNumbers, openedNumbers, rowOf } from '../engine/hands.js';
import { weightOf } from '../engine/layout.js';
import { Lead, type Round } from '../engine/round.js';
import { roundedAward } from '../engine/scoring.js';
import type { Setup } from '../engine/setup.js';
import { firstHalf, fullSet, leadRank, numberOf, secondHalf } from '../engine/tiles.js';
import { Award, Finish, Input } from './assembly/protocol.js';

const DOUBLE_SIX = fullSet(6);
const ALL_PIPS = 168;
const AWARDS = { opponents: Award.Opponents, all: Award.All, difference: Award.Difference };

export function writeRules(input: Int32Array, setup: Setup): void {
  const { rules } = setup;
  input[Input.Players] = rules.players;
  input[Input.Teams] = +rules.teams;
  input[Input.Counted] = +(setup.multiple > 0);
  input[Input.PassBonus] = rules['pass-bonus'];
  input[Input.OpeningPassBonus] = rules['opening-pass-bonus'];
  input[Input.LightestPlayer] = +(rules['block-winner'] === 'lightest-player');
  input[Input.BlockerWinsTies] = +(rules['block-tie'] === 'blocker');
  input[Input.Award] = AWARDS[rules.award];
  input[Input.CapicuOnEqualEnds] = +(rules['capicu-ends'] === 'any');
  input[Input.DoubleBlankOnBothEnds] = +(rules['double-blank-ends'] === 'any');
  input[Input.CapicuPays] = +(rules['capicu-bonus'] > 0);
  input[Input.DoubleBlankPays] = +(rules['double-blank-bonus'] > 0);
  input.set(setup.countPoints.subarray(0, Input.Awards - Input.CountPoints), Input.CountPoints);
  for (let pips = 0; pips <= ALL_PIPS; pips++) input[Input.Awards + pips] = roundedAward(setup, pips);
}

/** The other hands and the boneyard are read only as one union, which is all that is neither held nor laid. */
function writeTiles(input: Int32Array, { hands, seat, setup, lead, forcedOpening, boneyardSize }: Round): void {
  for (let number = 0; number < 7; number++) {
    let unlaid = 0;
    for (let holder = 0; holder <= setup.players; holder++) unlaid |= rowOf(hands, holder, number);
    input[Input.Held + number] = rowOf(hands, seat, number);
    input[Input.Unseen + number] = unlaid ^ rowOf(hands, seat, number);
    input[Input.Undealt + number] = 0;
  }
  if (lead !== Lead.BestTile || boneyardSize === 0) return;
  for (const tile of DOUBLE_SIX) {
    if (leadRank(tile) > leadRank(forcedOpening)) input[Input.Undealt + firstHalf(tile)] |= 1 << secondHalf(tile);
  }
}

function writeStakes(input: Int32Array, { setup, outcome, bonus }: Round): void {
  const { rules } = setup;
  for (let side = 0; side < setup.sides; side++) {
    input[Input.Points + side] = outcome.points(side);
    input[Input.PointsToWin + side] = setup.target - outcome.scoresBeforeRound[side];
  }
  input[Input.Bonuses + Finish.Out] = bonus;
  input[Input.Bonuses + Finish.Capicu] = bonus + rules['capicu-bonus'];
  input[Input.Bonuses + Finish.DoubleBlank] = bonus + rules['double-blank-bonus'];
  input[Input.Bonuses + Finish.Block] = rules['block-bonus'] + (rules['blocked-round-bonus'] === 'pay' ? bonus : 0);
}

/** Writes what the seat to move knows, and no more. */
export function writePosition(input: Int32Array, round: Round): void {
  const { hands, setup } = round;
  const { ends, endCount } = round.layout;
  const counted = +(setup.multiple > 0 && endCount > 0);
  input[Input.Seat] = round.seat;
  input[Input.LastToLay] = round.lastToLay;
  input[Input.TurnCount] = round.turnCount;
  input[Input.IsOpening] = +(endCount === 0);
  input[Input.Left] = numberOf(ends[0]);
  input[Input.Right] = numberOf(ends[1]);
  input[Input.LeftWeight] = counted * weightOf(ends[0]);
  input[Input.RightWeight] = counted * weightOf(ends[1]);
  input[Input.Sizes + setup.players] = round.boneyardSize;
  for (let seat = 0; seat < setup.players; seat++) {
    input[Input.Sizes + seat] = handSize(hands, seat);
    input[Input.Lacks + seat] = lackedNumbers(hands, seat);
    input[Input.Opened + seat] = openedNumbers(hands, seat);
  }
  writeTiles(input, round);
  writeStakes(input, round);
}
