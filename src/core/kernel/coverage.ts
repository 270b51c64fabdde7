import type { Setup } from '../engine/setup.js';
import { Size } from './assembly/protocol.js';

/** Why the kernel cannot play whole games under these rules, if it cannot. */
export function matchObstacle({ players, maxPip, fitsLanes }: Setup): string | undefined {
  if (players > Size.MatchSeats)
    return `the kernel seats up to ${Size.MatchSeats} players, and this game has ${players}`;
  if (maxPip > 6) return `the kernel plays only the double-six set, and max-pip is ${maxPip}`;
  return fitsLanes ? undefined : 'the kernel plays no spinners';
}
