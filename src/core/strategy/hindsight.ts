// Weighs a guess at the hidden tiles by how well it explains what the other seats have played.
import { addTile, lowestBit, Word, type Hands } from '../engine/hands.js';
import { Lead, Round } from '../engine/round.js';
import { Action, actionOfTurn, seatOfTurn } from '../engine/turn.js';
import { firstHalf, openingMove, secondHalf, tileOf, type Move, type TileCode } from '../engine/tiles.js';
import type { Model } from '../learning/model.js';
import { SCORE_UNIT } from '../learning/scorer.js';
import { exp, log } from '../learning/softmax.js';

// These best pick the true hands out from decoys in games of `expert`, which plays like a model only in part.
const TEMPERATURE = 3;
const WHIM = 0.15;
/** How much of what the odds say the model says too, and so must not count twice. */
const OVERLAP = 0.8;

/** A tile that a seat laid from its hand, with the table as it stood. */
interface Choice {
  readonly table: Round;
  readonly move: Move;
}

interface SeatPast {
  /** The latest first, back to when it last kept a drawn tile: what it held before that is not known. */
  choices: Choice[];
  /** How many choices it has made in all. */
  made: number;
  readonly weights: Map<number, number>;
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

/** Goes through the turns, which are all that it reads of the other seats. */
function readPast(round: Round): SeatPast[] {
  const { turns, turnCount, setup } = round;
  const pasts = Array.from({ length: setup.players }, (): SeatPast => ({ choices: [], made: 0, weights: new Map() }));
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

function forEachTile(hand: Hands, maxPip: number, visit: (tile: TileCode) => void): void {
  for (let high = 0; high <= maxPip; high++) {
    for (let row = hand[high] & ((2 << high) - 1); row !== 0; row &= row - 1) visit(tileOf(high, lowestBit(row)));
  }
}

/** The chance that a player like `model` makes the move, holding `hand`. */
function chanceOf({ table, move }: Choice, hand: Hands, model: Model): number {
  const { hands, moves, seat } = table;
  for (let word = 0; word <= Word.Load; word++) hands[(seat << 4) | word] = hand[word];
  if (table.tilesLaid > 0) table.findMoves();
  else {
    table.moveCount = 0;
    forEachTile(hand, table.setup.maxPip, (tile) => (moves[table.moveCount++] = openingMove(tile)));
  }
  const { moveCount } = table;
  if (moveCount < 2) return 1;
  const scores = model.score(table);
  let top = scores[0];
  for (let index = 1; index < moveCount; index++) top = Math.max(top, scores[index]);
  let [own, total] = [0, 0];
  for (let index = 0; index < moveCount; index++) {
    const liking = exp(((scores[index] - top) * SCORE_UNIT) / TEMPERATURE);
    total += liking;
    if (moves[index] === move) own = liking;
  }
  return ((1 - WHIM) * own) / total + WHIM / moveCount;
}

/** Returns the weight of a world that was drawn for `round` by `odds`. */
export function hindsight(round: Round, model: Model, odds?: Float64Array): (world: Round) => number {
  const pasts = readPast(round);
  const { maxPip } = round.setup;
  const hand = new Int32Array(16);

  function weighHand(seat: number, { choices, made }: SeatPast): number {
    let drawnBy = 1;
    if (odds) forEachTile(hand, maxPip, (tile) => (drawnBy *= odds[(seat << 8) | tile]));
    const lift = drawnBy >= 1 ? log(drawnBy) : -log(1 / drawnBy);
    let weight = exp(Math.max(-40, (-lift * OVERLAP * choices.length) / made));
    for (const choice of choices) {
      addTile(hand, 0, choice.move);
      weight *= chanceOf(choice, hand, model);
    }
    return weight;
  }

  return ({ hands }) => {
    let product = 1;
    for (let seat = 0; seat < pasts.length; seat++) {
      const past = pasts[seat];
      if (past.choices.length === 0) continue;
      for (let word = 0; word <= Word.Load; word++) hand[word] = hands[(seat << 4) | word];
      let key = 0;
      for (let high = 0; high <= maxPip; high++) key = key * (2 << high) + (hand[high] & ((2 << high) - 1));
      let weight = past.weights.get(key);
      if (weight === undefined) {
        weight = weighHand(seat, past);
        // A hand of a large set has more bits than a key can hold.
        if (Number.isSafeInteger(key)) past.weights.set(key, weight);
      }
      product *= weight;
    }
    return product;
  };
}
