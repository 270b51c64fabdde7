import { handPips, handSize, tilesOf } from '../core/engine/hands.js';
import { Ending, Source } from '../core/engine/outcome.js';
import type { Round } from '../core/engine/round.js';
import { awardedPips, roundedAward } from '../core/engine/endings.js';
import { tileText } from '../core/engine/tiles.js';
import { awardWords, blockStanding, streakWords, unpaidBonusWords } from '../core/rules/score-words.js';

function pipsLeft({ setup, hands }: Round): number[] {
  return Array.from({ length: setup.players }, (_, seat) => handPips(hands, seat));
}

function blockText(round: Round): string {
  const { setup, outcome, lastToLay } = round;
  const { figure, sides } = blockStanding(setup.rules, pipsLeft(round), lastToLay);
  if (sides.length === 1) return `Blocked: side ${outcome.winningSide} wins with ${figure}.`;
  const result =
    outcome.winningSide < 0 ? 'nobody wins' : `side ${outcome.winningSide} wins, as seat ${lastToLay} made the block`;
  return `Blocked: sides ${sides.join(' and ')} tie for ${figure}; ${result}.`;
}

function endingText(round: Round): string {
  const { setup, outcome } = round;
  switch (outcome.ending) {
    case Ending.None:
      return `The record stops here, with seat ${round.seat} to move.`;
    case Ending.Out:
      return `Seat ${outcome.winningSeat} goes out, and side ${outcome.winningSide} wins the round.`;
    case Ending.Blocked:
      return blockText(round);
    case Ending.Target:
      return `The target of ${setup.target} is reached in play, so the round ends${setup.rules.award === 'none' ? '' : ' with no award'}.`;
  }
}

function tilesLeft({ setup, hands }: Round): string[] {
  return Array.from({ length: setup.players }, (_, seat) => seat)
    .filter((seat) => handSize(hands, seat) > 0)
    .map((seat) => `  Seat ${seat} holds ${tilesOf(hands, seat).map(tileText).join(' ')} (${handPips(hands, seat)})`);
}

/** Nothing, where no pips are awarded or the turn was void. */
function awardText(round: Round, award: number): string[] {
  const { setup, hands, outcome } = round;
  const pips = awardedPips(setup, hands, outcome.winningSide);
  if (setup.rules.award === 'none' || award !== roundedAward(setup, pips)) return [];
  return [`${award} for ${awardWords(setup.rules, pipsLeft(round), outcome.winningSide, award)}`];
}

function pointsText(round: Round, side: number, gained: Int32Array): string[] {
  const parts = round.setup.sources.flatMap(({ label, bonus }, source) => {
    const points = gained[round.outcome.placeOf(side, source)];
    if (source === Source.Award && side === round.outcome.winningSide) return awardText(round, points);
    if (points === 0) return [];
    if (source === Source.Count) return [`${points} from the ends`];
    return [bonus ? `${points} for ${label}` : `${points} ${label}`];
  });
  const total = parts.length > 1 ? `${round.outcome.points(side)}: ` : '';
  return parts.length > 0 ? [`Side ${side} scores ${total}${parts.join(' + ')}.`] : [];
}

function unpaidBonusText({ setup, outcome, bonus }: Round): string[] {
  return outcome.ending === Ending.Blocked ? unpaidBonusWords(setup.rules, bonus, outcome.winningSide >= 0) : [];
}

function streakText({ outcome: { brokeStreak, winningSide } }: Round): string[] {
  return brokeStreak ? [streakWords(`side ${1 - winningSide}'s`)] : [];
}

/** How a round ended and why it scored what it did. `gained` is its share of `Outcome.bySource`. */
export function scoringLines(round: Round, gained: Int32Array): string[] {
  return [
    endingText(round),
    ...tilesLeft(round),
    ...Array.from({ length: round.setup.sides }, (_, side) => pointsText(round, side, gained)).flat(),
    ...unpaidBonusText(round),
    ...streakText(round),
    `Scores: ${round.outcome.scores.join(' to ')}`,
  ];
}
