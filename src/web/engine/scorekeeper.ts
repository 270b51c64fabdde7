// Follows a round at a real table. `position` takes only the player's own turn in an unfinished round, so this plays
// the engine's parts itself, and no rule is written twice.
import type { GameEvent, PositionOptions } from 'capicu/game';
import { handSize, type Word } from '../../core/engine/hands.js';
import { Narrator } from '../../core/game/events.js';
import { fittingDeal } from '../../core/game/position-deal.js';
import { readPosition } from '../../core/game/position-input.js';
import { findLead, roundIsOver, seatTurns } from '../../core/game/position-turns.js';
import { turnText } from '../../core/records/notation.js';
import { RecordedGame } from '../../core/records/recorded-game.js';
import { checkTurn } from '../../core/records/turns.js';
import { turnsOf, type Tale } from './story.js';

/** The build keeps no enums, so the type holds this to the engine's. */
const LOAD: Word.Load = 13;

export interface Tally extends Tale {
  /** By side. */
  readonly scores: readonly number[];
}

/**
 * Scores the turns, which `seats` made, on a deal that fits them, and throws if none does. `pips` are those that the
 * other seats were left with. Without them, a turn that goes out or blocks is checked and not yet scored.
 */
export function tally(options: PositionOptions, seats: readonly number[], pips?: readonly number[]): Tally {
  const stated = readPosition(options);
  const turns = seatTurns(stated, 'played').map((turn, index) => ({ ...turn, seat: seats[index] }));
  const history = { turns, ...findLead(stated, turns) };
  const deal = fittingDeal(stated, history);
  const game = new RecordedGame(stated.setup);
  const { round } = game;
  game.beginRound(deal);
  round.number = stated.round;
  round.bonus = stated.bonus;
  round.outcome.scores.set(stated.scores);
  round.begin(deal, deal.lot, history.lead, history.bestTile);

  const narrator = new Narrator(game);
  const events: GameEvent[] = [];
  let scores = stated.scores;
  for (const { number, seat, turn } of turns) {
    if (round.over) throw roundIsOver(number - 1, 'its points won the game');
    const { action, against } = checkTurn(game, turnText(turn));
    if (pips && number === turns.length) {
      const others = [...pips.keys()].filter((other) => other > 0 && (other !== seat || turn === 'pass'));
      for (const other of others) round.hands[(other << 4) | LOAD] = (pips[other] << 8) | handSize(round.hands, other);
    }
    game.make(action, against);
    if (!pips && round.over && game.results().end !== 'target') break;
    narrator.tell(events);
    scores = [...round.outcome.scores];
  }
  return {
    ...{ rules: stated.setup.rules, round: stated.round, bonus: stated.bonus, turns: turnsOf(events), scores },
    end: events.find((event) => event.type === 'round-end'),
    winner: events.find((event) => event.type === 'game-end')?.winner,
  };
}
