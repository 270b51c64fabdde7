import type { SeedKey } from '../engine/random.js';
import type { Setup } from '../engine/setup.js';
import { LanePolicy } from '../kernel/assembly/protocol.js';
import { matchObstacle } from '../kernel/coverage.js';
import { withKernel } from '../kernel/instances.js';
import { lanePlayer, type LanePlayer } from '../kernel/lane-player.js';
import type { PairRequest, TilesLaid } from '../kernel/pair-request.js';
import { EndlessGame } from '../engine/series.js';
import type { Weighing } from '../playbook/weighing.js';
import { Sheet } from '../rules/scoresheet.js';
import type { Strategy } from '../strategy/types.js';
import { lanePlayerOf } from '../strategy/weighing-bot.js';
import { PlainPairs } from './plain-pairs.js';

/** One game for each of some deal sets, with the learner on each side in turn. */
export interface Games {
  readonly setup: Setup;
  readonly key: SeedKey;
  readonly firstSet: number;
  readonly sets: number;
  readonly learner: Weighing;
  /** One player, or two partners. With none, the learner has every seat. */
  readonly rival: readonly Strategy[];
}

export interface Played {
  /** Those of the side whose turn it was to be the learner's. */
  readonly wins: number;
  readonly tiles: TilesLaid;
}

/** By seat: 0 for the learner, and otherwise one more than the index of the rival's player. */
function lineUpOf({ setup, rival }: Games, dealSet: number): number[] {
  return Array.from({ length: setup.players }, (_, seat) =>
    rival.length === 0 || (seat & setup.sideMask) === dealSet % setup.sides
      ? 0
      : 1 + (((seat >> 1) + (dealSet >> 1)) % rival.length),
  );
}

const setsOf = ({ firstSet, sets }: Games): number[] => Array.from({ length: sets }, (_, game) => firstSet + game);

function played(games: Games, winners: readonly number[], tiles: TilesLaid): Played {
  return { wins: winners.filter((side, game) => side === (games.firstSet + game) % games.setup.sides).length, tiles };
}

export function playPairsPlainly(games: Games, request: PairRequest): Played {
  const plain = new PlainPairs(games.setup, games.key, games.learner, request);
  const winners = setsOf(games).map((set) =>
    plain.play(
      set,
      lineUpOf(games, set).map((player) => games.rival[player - 1]),
    ),
  );
  plain.passOn();
  return played(games, winners, plain.tiles);
}

/** Nothing, if the kernel cannot play these rules or players. */
export function playPairsInLanes(games: Games, request: PairRequest): Played | undefined {
  const { setup, learner, rival } = games;
  if (matchObstacle(setup)) return undefined;
  const rivals = rival.map((strategy) => lanePlayerOf(strategy.create({}, setup.rules)));
  const players = [{ ...lanePlayer(learner), policy: LanePolicy.Lines }, ...rivals];
  return withKernel(setup, (kernel) => {
    const fits = (player: LanePlayer | string): player is LanePlayer =>
      typeof player !== 'string' && kernel!.canPlay(player, setup);
    if (!kernel?.canDescribe(request.shape, setup) || !players.every(fits)) return undefined;
    const lineUps = Uint8Array.from(setsOf(games), (set) =>
      lineUpOf(games, set).reduce((bits, player, seat) => bits | (player << (2 * seat)), 0),
    );
    const { sheets, tiles } = kernel.playPairs({ ...games, players, lineUps }, request);
    if (!sheets) throw new EndlessGame(setup);
    return played(
      games,
      setsOf(games).map((_, game) => sheets.words[game * sheets.stride + Sheet.Winner]),
      tiles,
    );
  });
}
