import { handPips } from '../engine/hands.js';
import { ENDING_NAMES } from '../engine/outcome.js';
import type { Round } from '../engine/round.js';
import { Transcript } from '../engine/transcript.js';
import type { RoundResult } from './types.js';

/** What the table learns when a round ends. It is frozen, so every seat can be given the same one. */
export function roundResult(round: Round): RoundResult {
  const { outcome, hands, setup } = round;
  const end = ENDING_NAMES[outcome.ending];
  if (end === null) throw new Error('A round has no result until it is over.');
  const scores = Array.from(outcome.scores);
  return Object.freeze({
    round: round.number,
    end,
    winner: outcome.winningSide < 0 ? null : outcome.winningSide,
    points: Object.freeze(scores.map((_, side) => outcome.points(side))),
    scores: Object.freeze(scores),
    pipsLeft: Object.freeze(Array.from({ length: setup.players }, (_, seat) => handPips(hands, seat))),
    history: Object.freeze(new Transcript(round).turns()),
  });
}
