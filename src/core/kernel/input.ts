import { countBits, handSize, lackedNumbers, openedNumbers, rowOf, unseenRow } from '../engine/hands.js';
import { passesBefore, passesOf } from '../engine/bonuses.js';
import { LayoutReader } from '../engine/shown-layout.js';
import { weightOf } from '../engine/layout.js';
import type { Round } from '../engine/round.js';
import { Source } from '../rules/scoresheet.js';
import { roundedAward } from '../engine/endings.js';
import type { Setup } from '../engine/setup.js';
import { isOpening, secondHalf, type Move } from '../engine/tiles.js';
import { Past } from '../knowledge/past.js';
import { readDealings } from '../network/knowledge.js';
import { Keeps, Listed } from './assembly/memory.js';
import { Award, BlockWinner, Finish, Input, NextLead } from './assembly/protocol.js';
import { luckTurn } from '../engine/playout-luck.js';

const ALL_PIPS = 168;
const AWARDS = { opponents: Award.Opponents, all: Award.All, difference: Award.Difference, none: Award.None };
const BLOCK_WINNERS = {
  'lightest-side': BlockWinner.LightestSide,
  'lightest-player': BlockWinner.LightestPlayer,
  'blocker-or-next': BlockWinner.BlockerOrNext,
};
const NEXT_LEADS = { rotate: NextLead.Rotate, winner: NextLead.Winner, 'as-first': NextLead.AsFirst };

function writeFinishes(input: Int32Array, { rules, sources }: Setup): void {
  const write = (finish: Finish, source: Source, paysRoundBonus: boolean): void => {
    input[Input.Bonuses + finish] = sources[source].amount;
    input[Input.BonusSources + finish] = source;
    input[Input.PaysRoundBonus + finish] = +paysRoundBonus;
  };
  write(Finish.Out, Source.Award, true);
  write(Finish.Capicu, Source.CapicuBonus, true);
  write(Finish.DoubleBlank, Source.DoubleBlankBonus, true);
  write(Finish.Block, Source.BlockBonus, rules['blocked-round-bonus'] === 'pay');
}

export function writeRules(input: Int32Array, setup: Setup): void {
  const { rules } = setup;
  input.fill(0);
  input[Input.Players] = rules.players;
  input[Input.Teams] = +rules.teams;
  input[Input.TellsCounts] = 255 * +setup.keepsCount;
  input[Input.TellsDoubles] = 255 * +setup.keepsDoubles;
  input[Input.CountScores] = +(setup.multiple > 0);
  input[Input.PassBonus] = setup.passBonus;
  input[Input.OpeningPassBonus] = setup.sources[Source.OpeningPassBonus].amount;
  input[Input.BlockWinner] = BLOCK_WINNERS[rules['block-winner']];
  input[Input.BlockerWinsTies] = +(rules['block-tie'] === 'blocker');
  input[Input.Award] = AWARDS[rules.award as keyof typeof AWARDS];
  input[Input.CapicuOnEqualEnds] = +(rules['capicu-ends'] === 'any');
  input[Input.DoubleBlankOnBothEnds] = +(rules['double-blank-ends'] === 'any');
  input[Input.Target] = rules.target;
  input[Input.HandSize] = rules['hand-size'];
  input[Input.Draws] = +setup.draws;
  input[Input.Reserve] = rules.reserve;
  input[Input.LeadsByLot] = +(rules['first-lead'] === 'lot');
  input[Input.DrawsForDouble] = +(setup.draws && rules['no-double'] === 'draw');
  input[Input.NextLead] = NEXT_LEADS[rules['next-lead']];
  input[Input.CarriesRoundBonus] = +(rules['blocked-round-bonus'] === 'carry');
  input[Input.TieLeadsAsFirst] = +(rules['next-lead'] === 'winner' && rules['tie-lead'] === 'as-first');
  input[Input.ResetsStreak] = +setup.resetsStreak;
  input[Input.Sources] = setup.sources.length;
  input[Input.FinishesExactly] = +setup.finishesExactly;
  input[Input.Spinners] = setup.spinners;
  writeFinishes(input, setup);
  input.set(setup.countPoints.subarray(0, Input.Awards - Input.CountPoints), Input.CountPoints);
  for (let pips = 0; pips <= ALL_PIPS; pips++) input[Input.Awards + pips] = roundedAward(setup, pips);
  input.set(rules['round-bonuses'], Input.RoundBonuses);
}

export function writeMoves(input: Int32Array, { layout }: Round, moves: ArrayLike<Move>): void {
  input[Input.MoveCount] = moves.length;
  for (let index = 0; index < moves.length; index++) {
    const move = moves[index];
    input[Input.Moves + index] = isOpening(move) ? move & 255 : layout.slotOf(move) * Listed.OnRight + secondHalf(move);
  }
}

/** The engine knows what its ends count only where they score. */
function writeEnds(input: Int32Array, round: Round): void {
  const { ends, endCount, spinnersLeft } = round.layout;
  const shown = input[Input.Keeps] & Keeps.Count && !round.setup.keepsCount && new LayoutReader(round).now().ends;
  input[Input.IsOpening] = +(endCount === 0);
  input[Input.EndCount] = endCount;
  input[Input.SpinnersLeft] = spinnersLeft;
  for (let slot = 0; slot < endCount; slot++) {
    input[Input.Ends + slot] = ends[slot];
    input[Input.Weights + slot] = shown ? shown[slot].counts : weightOf(ends[slot]);
  }
}

const past = new Past();

function writePast(input: Int32Array, round: Round): void {
  const { covered, passed, lead, leadNumbers } = past.read(round);
  input.set(covered, Input.Covered);
  if (input[Input.Keeps] & Keeps.Dealings) input.set(readDealings(round), Input.Dealings);
  input[Input.Opener] = round.opener;
  input[Input.Passed] = passed;
  input[Input.Lead] = lead;
  input[Input.LeadNumbers] = leadNumbers;
  input[Input.Passes] = passesBefore(round);
  for (let side = 0; side < round.setup.sides; side++) input[Input.SidePasses + side] = passesOf(round, side);
}

/** Writes what the seat to move knows, and no more. */
export function writePosition(input: Int32Array, round: Round): void {
  const { hands, setup, outcome } = round;
  input[Input.Seat] = round.seat;
  input[Input.LastToLay] = round.lastToLay;
  input[Input.Turn] = luckTurn(round);
  writeEnds(input, round);
  if (input[Input.Keeps] & (Keeps.Past | Keeps.Passes)) writePast(input, round);
  input[Input.TilesLaid] = round.tilesLaid;
  input[Input.RoundNumber] = round.number;
  input[Input.RoundBonus] = round.bonus;
  input[Input.Sizes + setup.players] = round.boneyardSize;
  for (let seat = 0; seat < setup.players; seat++) {
    input[Input.Sizes + seat] = handSize(hands, seat);
    input[Input.Lacks + seat] = lackedNumbers(hands, seat);
    input[Input.Opened + seat] = openedNumbers(hands, seat);
  }
  for (let side = 0; side < setup.sides; side++) {
    input[Input.Scores + side] = outcome.scores[side];
    input[Input.ScoresBeforeRound + side] = outcome.scoresBeforeRound[side];
  }
  input[Input.UnlaidPips] = 0;
  for (let number = 0; number < 7; number++) {
    const unlaid = rowOf(hands, round.seat, number) | unseenRow(hands, setup.players, round.seat, number);
    input[Input.Held + number] = rowOf(hands, round.seat, number);
    input[Input.Unlaid + number] = unlaid;
    input[Input.UnlaidPips] += number * (countBits(unlaid) + ((unlaid >> number) & 1));
  }
}
