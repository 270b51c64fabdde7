import type { Setup } from '../engine/setup.js';
import { Size } from './assembly/protocol.js';

/** Why the kernel cannot play out rounds under these rules, if it cannot. */
export function playoutObstacle({ maxPip, fitsLanes, onLay, onPass, finishesExactly }: Setup): string | undefined {
  if (maxPip > 6) return `the kernel plays only the double-six set, and max-pip is ${maxPip}`;
  if (!fitsLanes) return 'the kernel plays no spinners';
  if (onLay ?? onPass) return 'the kernel pays no bonus on lay or pass';
  return finishesExactly ? 'the kernel does not play finish=exact' : undefined;
}

/** The same for whole games. */
export function matchObstacle(setup: Setup): string | undefined {
  if (setup.players <= Size.MatchSeats) return playoutObstacle(setup);
  return `the kernel seats up to ${Size.MatchSeats} players, and this game has ${setup.players}`;
}
