import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { Chances } from '../search/chances.js';
import { Race } from '../search/race.js';
import { policyBots, policyChooser, sharedLanePlayer, type Registry } from './policy.js';
import type { Bot, Strategy, View } from './types.js';

const MOST_KEPT = 16;
const kept = new Map<string, Chances>();

/**
 * The chances when `bots` play the later rounds. Code may be slow, so `heuristic` stands in for bots that do not go by
 * a score: with every seat alike, who plays matters little.
 */
export function gameChances(
  setup: Setup,
  strategy: Strategy,
  bots: readonly Bot[],
  registry: Registry,
  viewOf: (round: Round, random: Random) => View,
): Chances {
  const { rules } = setup;
  const player = sharedLanePlayer(bots);
  const key = JSON.stringify([rules, player?.shape.key, player?.weights]);
  if (!kept.has(key)) {
    if (kept.size === MOST_KEPT) kept.clear();
    const seated = player ? bots : policyBots(registry('heuristic', rules), rules, registry);
    const race = new Race(setup, (round, random) => policyChooser(strategy, seated, viewOf(round, random), random));
    kept.set(key, new Chances(race));
  }
  return kept.get(key)!;
}
