import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { playAlike, type LanePlayer } from '../kernel/lane-player.js';
import { Chances } from '../search/chances.js';
import { Race } from '../search/race.js';
import { policyBots, policyChooser, sharedLanePlayer, type Registry } from './policy.js';
import type { Bot, Strategy, View } from './types.js';
import { weighingOf } from './weighing-bot.js';

const MOST_KEPT = 16;
const FEW_LINES = 8;
const kept: { setup: Setup; readonly rules: string; readonly player?: LanePlayer; readonly chances: Chances }[] = [];

/**
 * The chances when `bots` play the later rounds. Those are played in plain code, turn by turn, so `heuristic` stands in
 * for long playbooks and code, which are slower: with every seat alike, who plays matters less than how many rounds.
 */
export function gameChances(
  setup: Setup,
  strategy: Strategy,
  bots: readonly Bot[],
  registry: Registry,
  viewOf: (round: Round, random: Random) => View,
): Chances {
  const { rules } = setup;
  const player =
    (weighingOf(bots[0])?.lines.weights.length ?? Infinity) <= FEW_LINES ? sharedLanePlayer(bots) : undefined;
  const alike = kept.filter((each) =>
    player && each.player ? playAlike(player, each.player) : player === each.player,
  );
  const found =
    alike.find((each) => each.setup === setup) ?? alike.find((each) => each.rules === JSON.stringify(rules));
  if (found) {
    found.setup = setup;
    return found.chances;
  }
  const seated = player ? bots : policyBots(registry('heuristic', rules), rules, registry);
  const race = new Race(setup, (round, random) => policyChooser(strategy, seated, viewOf(round, random), random));
  if (kept.unshift({ setup, rules: JSON.stringify(rules), player, chances: new Chances(race) }) > MOST_KEPT) kept.pop();
  return kept[0].chances;
}
