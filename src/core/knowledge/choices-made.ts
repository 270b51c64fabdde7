// The choices that the other seats have made in this round, each with the table as it stood.
import { Word } from '../engine/hands.js';
import { Lead, Round } from '../engine/round.js';
import { firstHalf, secondHalf, type Move } from '../engine/tiles.js';
import { Action, actionOfTurn, seatOfTurn } from '../engine/turn.js';

/** A tile that a seat laid from its hand, with the table as it stood. */
export interface Choice {
  readonly table: Round;
  readonly move: Move;
}

export interface SeatChoices {
  /** The latest first, back to when it last kept a drawn tile: what it held before that is not known. */
  choices: Choice[];
  /** How many choices it has made in all. */
  made: number;
}

/** The round before its first turn, as an onlooker saw it: the hands have only sizes, and the boneyard lists every tile. */
function blankTable(round: Round): Round {
  const { players, maxPip, tileCount, rules } = round.setup;
  const table = new Round(round.setup);
  table.rewindTo(round);
  table.hands.fill(0).fill((2 << maxPip) - 1, players << 4, (players << 4) + maxPip + 1);
  for (let seat = 0; seat < players; seat++) table.hands[(seat << 4) | Word.Load] = rules['hand-size'];
  table.hands[(players << 4) | Word.Load] = tileCount - players * rules['hand-size'];
  table.layout.clear();
  table.outcome.scores.set(round.outcome.scoresBeforeRound);
  table.outcome.beginRound();
  table.turnCount = table.idleTurns = table.moveCount = 0;
  table.lastToLay = -1;
  return table;
}

function drawUnseen(table: Round, isKept: boolean): void {
  const { hands, seat, setup } = table;
  hands[(seat << 4) | Word.Lacks] = (isKept ? 0 : hands[(seat << 4) | Word.Lacks]) | table.layout.numbers();
  hands[(seat << 4) | Word.Load]++;
  hands[(setup.players << 4) | Word.Load]--;
  table.turns[table.turnCount++] = (seat << 12) | Action.Draw;
  table.idleTurns++;
}

function layUnseen(table: Round, move: Move): void {
  const boneyard = table.setup.players << 4;
  table.lay(move);
  table.hands[boneyard | firstHalf(move)] &= ~(1 << secondHalf(move));
  table.hands[boneyard | secondHalf(move)] &= ~(1 << firstHalf(move));
}

/** By seat. It goes through the turns, which are all that it reads of the other seats. */
export function choicesMade(round: Round): SeatChoices[] {
  const { turns, turnCount, setup } = round;
  const pasts = Array.from({ length: setup.players }, (): SeatChoices => ({ choices: [], made: 0 }));
  const table = blankTable(round);
  for (let turn = 0, laysDrawn = false; turn < turnCount; turn++) {
    const seat = (table.seat = seatOfTurn(turns[turn]));
    const action = actionOfTurn(turns[turn]);
    if (action === Action.Pass) table.pass();
    else if (action === Action.Draw) {
      const next = turn + 1 < turnCount ? turns[turn + 1] : Action.Pass;
      laysDrawn = seatOfTurn(next) === seat && actionOfTurn(next) > Action.Draw;
      if (!laysDrawn) pasts[seat].choices = [];
      drawUnseen(table, !laysDrawn);
    } else {
      if (seat !== round.seat && !laysDrawn && (table.tilesLaid > 0 || round.lead === Lead.Free)) {
        const before = new Round(setup);
        before.copyFrom(table);
        pasts[seat].choices.unshift({ table: before, move: action });
        pasts[seat].made++;
      }
      layUnseen(table, action);
      laysDrawn = false;
    }
  }
  return pasts;
}
