import { strategyByName } from '../bots/by-name.js';
import type { Random } from '../engine/random.js';
import { Round } from '../engine/round.js';
import { playedWorth } from '../search/playouts.js';
import { PlayoutLuck } from '../engine/playout-luck.js';
import { policyBots, policyChooser } from '../strategy/policy.js';
import type { Strategy } from '../strategy/types.js';
import { SeatView } from '../strategy/view.js';
import { RunError } from '../text/errors.js';
import { BATCHES, botOf, Trial, type Policy } from './appraise.js';
import { WholeDeals } from '../search/whole-deals.js';

/** By legal move, its mean margin over `worlds`. Every move meets the same luck. */
function meanMargins(round: Round, worlds: Iterable<Round>, strategy: Strategy, random: Random): number[] {
  const { setup, moves, moveCount } = round;
  const playout = new Round(setup);
  playout.copyFrom(round);
  const luck = new PlayoutLuck(playout);
  const view = new SeatView(playout, new Array<Random>(setup.players).fill(luck), strategyByName);
  const choosers = policyChooser(strategy, policyBots(strategy, setup.rules, strategyByName), view, luck);
  const totals = new Array<number>(moveCount).fill(0);
  let count = 0;
  for (const world of worlds) {
    const key = random.int(0x1_0000_0000) | 0;
    for (let index = 0; index < moveCount; index++) {
      playout.copyFrom(world);
      luck.restart(key);
      totals[index] += playedWorth(playout, moves[index], choosers);
    }
    count++;
  }
  return totals.map((total) => total / count);
}

/**
 * Plays out every legal move on whole deals, unless the policy appraises moves itself. The kernel deals its own worlds,
 * so this is plain code.
 */
export function tryOnWholeDeals(round: Round, policy: Policy, samples: number, random: Random): Trial | undefined {
  const deals = new WholeDeals(round);
  const batch = (): number[] => meanMargins(round, deals.run(samples / BATCHES, random), policy.strategy, random);
  try {
    if (botOf(policy.strategy, round).appraise) return undefined;
    return new Trial(Array.from({ length: BATCHES }, batch), samples);
  } catch (error) {
    throw new RunError(`${policy.label} failed in a playout: ${policy.explain(error)}`);
  }
}
