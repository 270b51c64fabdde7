import { handPips, handSize, tilesOf } from '../core/engine/hands.js';
import { Ending, Source } from '../core/engine/outcome.js';
import type { Round } from '../core/engine/round.js';
import { awardedPips, roundedAward, sidePips } from '../core/engine/endings.js';
import { tileText } from '../core/engine/tiles.js';
import type { Rules } from '../core/rules/rules.js';

const AWARD_WORDS: Record<Exclude<Rules['award'], 'none'>, string> = {
  opponents: "in the opponents' hands",
  all: 'in all hands',
  difference: "more in the opponents' hands than in its own",
};

const BLOCK_WORDS: Record<Rules['block-winner'], string> = {
  'lightest-side': 'the fewest pips',
  'lightest-player': 'the lightest hand',
  'blocker-or-next': "the lighter of the blocker's hand and the next",
};

function blockText({ setup, hands, outcome, lastToLay }: Round): string {
  const bySide = setup.rules['block-winner'] === 'lightest-side';
  const pips = Array.from({ length: setup.players }, (_, seat) =>
    bySide ? sidePips(setup, hands, seat & setup.sideMask) : handPips(hands, seat),
  );
  const contends = (seat: number): boolean =>
    setup.rules['block-winner'] !== 'blocker-or-next' || seat === lastToLay || seat === (lastToLay + 1) % setup.players;
  const fewest = Math.min(...pips.filter((_, seat) => contends(seat)));
  const lightest = new Set(
    pips.flatMap((held, seat) => (held === fewest && contends(seat) ? [seat & setup.sideMask] : [])),
  );
  const figure = `${BLOCK_WORDS[setup.rules['block-winner']]}, ${fewest}`;
  if (lightest.size === 1) return `Blocked: side ${outcome.winningSide} wins with ${figure}.`;
  const result =
    outcome.winningSide < 0 ? 'nobody wins' : `side ${outcome.winningSide} wins, as seat ${lastToLay} made the block`;
  return `Blocked: sides ${[...lightest].sort().join(' and ')} tie for ${figure}; ${result}.`;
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
function awardText({ setup, hands, outcome }: Round, award: number): string[] {
  const pips = awardedPips(setup, hands, outcome.winningSide);
  if (setup.rules.award === 'none' || award !== roundedAward(setup, pips)) return [];
  const rounding = pips === award ? '' : `, rounded ${award < pips ? 'down' : 'up'}`;
  return [`${award} for ${pips} ${pips === 1 ? 'pip' : 'pips'} ${AWARD_WORDS[setup.rules.award]}${rounding}`];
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
  const rule = setup.rules['blocked-round-bonus'];
  if (outcome.ending !== Ending.Blocked || bonus === 0 || (rule === 'pay' && outcome.winningSide >= 0)) return [];
  return [`The round bonus of ${bonus} is ${rule === 'carry' ? 'played for again' : 'lost'}.`];
}

function streakText({ outcome: { brokeStreak, winningSide } }: Round): string[] {
  if (!brokeStreak) return [];
  return [`That breaks side ${1 - winningSide}'s streak: the last turn scores nothing, and both sides go back to 0.`];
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
