import { lowestBit, unseenRow } from '../engine/hands.js';
import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { shown } from '../text/errors.js';
import { LanePolicy } from '../kernel/assembly/protocol.js';
import { playoutObstacle } from '../kernel/coverage.js';
import type { Kernel } from '../kernel/kernel.js';
import { Model } from '../learning/model.js';
import { SCORE_UNIT } from '../learning/scorer.js';
import { meanValues } from '../search/playouts.js';
import { withKernel } from '../kernel/instances.js';
import { checkModel, checkWork, notAMove } from './checks.js';
import { gameChances } from './game-chances.js';
import { hindsight, type Likeness } from './hindsight.js';
import { policyBots, policyChooser, sharedLanePlayer, strategyOf, type Registry } from './policy.js';
import type { Move, Odds, PlayoutOptions, Strategy, View } from './types.js';
import { scoresOf } from './view-scores.js';
import { modelBot } from './weighing-bot.js';

/** Within these, a product over every hidden tile neither overflows nor vanishes. */
const LEAST_ODDS = 1e-3;
const MOST_ODDS = 1e3;

const MOST_SIFTED = 32;
/** Those that best account for the plays of searching bots. A fitted playbook scores about 100 for a point. */
const MODEL_TEMPERATURE = 3;
const LINES_TEMPERATURE = 200;

/** A search reads it before any policy runs, so one serves them all. */
const ODDS = new Float64Array(8 << 8);

/** Asks about every other seat and every unseen tile alike, so the asking gives nothing away. */
export function tabulateOdds({ hands, seat: searcher, setup }: Round, odds: Odds, caller: string): Float64Array {
  if (typeof odds !== 'function')
    throw new TypeError(`${caller} needs odds that are a function of a seat and a tile, not ${shown(odds)}.`);
  for (let high = 0; high <= setup.maxPip; high++) {
    let unseen = unseenRow(hands, setup.players, searcher, high);
    for (unseen &= (2 << high) - 1; unseen !== 0; unseen &= unseen - 1) {
      const low = lowestBit(unseen);
      for (let seat = 0; seat < setup.players; seat++) {
        const given = seat === searcher ? 1 : odds(seat, [high, low]);
        if (!(given >= 0)) throw new RangeError(`${caller} needs odds of 0 or more, not ${shown(given)}.`);
        ODDS[(seat << 8) | (high << 4) | low] = Math.min(MOST_ODDS, Math.max(LEAST_ODDS, given));
      }
    }
  }
  return ODDS;
}

function checkMoves(round: Round, moves: readonly Move[]): void {
  if (!Array.isArray(moves) || new Set(moves).size < moves.length) {
    throw new TypeError(`view.playouts needs moves that are a list, with none twice, not ${shown(moves)}.`);
  }
  for (const move of moves) if (!round.isLegal(move)) throw notAMove(move, 'view.playouts');
}

export function likenessOf(
  readBy: Model | Strategy | string,
  round: Round,
  registry: Registry,
  viewOf: (table: Round) => View,
): Likeness {
  const { rules } = round.setup;
  const bots =
    readBy instanceof Model ? [modelBot(readBy)] : policyBots(strategyOf(readBy, rules, registry), rules, registry);
  const player = sharedLanePlayer(bots);
  if (!player) throw new TypeError(`view.playouts reads by a model, a playbook or weights, not by ${shown(readBy)}.`);
  const model = player.network as Model | undefined;
  if (model) {
    checkModel(model, round, 'view.playouts');
    return { player, temperature: MODEL_TEMPERATURE / SCORE_UNIT, scoresAt: (table) => model.score(table) };
  }
  const views = new Map<Round, View>();
  const scoresAt = (table: Round): number[] => {
    if (!views.has(table)) views.set(table, viewOf(table));
    return Array.from(table.moves.subarray(0, table.moveCount), scoresOf(views.get(table)!, player));
  };
  return { player, temperature: LINES_TEMPERATURE, scoresAt };
}

/** `View.playouts`, but with `value: 'game'` the margins come before the chances. `viewOf` makes the policy's view. */
export function playouts(
  round: Round,
  { samples, policy, odds, value, moves, readBy, sift = 1, lookAhead = false, solveWithin }: PlayoutOptions,
  random: Random,
  registry: Registry,
  viewOf: (round: Round, random: Random) => View,
  worlds?: Iterator<Round, void>,
): number[] {
  if (!Number.isInteger(samples) || samples < 1) {
    throw new RangeError(`view.playouts needs a whole number of samples, 1 or more, not ${shown(samples)}.`);
  }
  if (value !== undefined && value !== 'game' && typeof value !== 'function') {
    throw new TypeError(`view.playouts needs a value that is a function or 'game', not ${shown(value)}.`);
  }
  if (moves !== undefined) checkMoves(round, moves);
  if (!Number.isInteger(sift) || sift < 1 || sift > MOST_SIFTED) {
    throw new RangeError(`view.playouts needs a sift from 1 to ${MOST_SIFTED}, not ${shown(sift)}.`);
  }
  const likeness =
    readBy === undefined ? undefined : likenessOf(readBy, round, registry, (table) => viewOf(table, random));
  const strategy = strategyOf(policy, round.setup.rules, registry);
  const bots = policyBots(strategy, round.setup.rules, registry);
  const game = value === 'game' ? gameChances(round.setup, strategy, bots, registry, viewOf).from(round) : undefined;
  const table = odds && tabulateOdds(round, odds, 'view.playouts');
  const isCovered = !playoutObstacle(round.setup);
  const shared = isCovered ? sharedLanePlayer(bots) : undefined;
  // The quick policies list no moves to try.
  const player = lookAhead && shared && shared.policy < LanePolicy.Lines ? undefined : shared;
  const search = (kernel?: Kernel): number[] =>
    meanValues(
      {
        round,
        moves: moves?.slice() ?? round.moves.subarray(0, round.moveCount),
        samples,
        odds: table,
        reader: likeness && hindsight(round, likeness, table, kernel),
        sift,
        lookAhead: Boolean(lookAhead),
        value: value === 'game' ? undefined : value,
        game,
        worlds,
        solveWithin: solveWithin === undefined ? undefined : checkWork(solveWithin, 'view.playouts'),
        kernel,
        lanePlayer: player && kernel?.canPlay(player, round.setup) ? player : undefined,
        seatPolicy: (playout, luck) => policyChooser(strategy, bots, viewOf(playout, luck), luck),
      },
      random,
    );
  return round.setup.dealsInLanes || player || (isCovered && likeness) ? withKernel(round.setup, search) : search();
}
