import { playOut, type Choosers } from '../engine/play-out.js';
import { Purpose, Stream, type Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { withWorkspace } from './workspace.js';

/** Makes the choosers for every seat of `round`, using `random` for its chances. */
type Policy = (round: Round, random: Random) => Choosers;

/** A side's points in this round, less those of the best other side. */
function margin({ outcome, setup }: Round, side: number): number {
  let best = 0;
  for (let other = 0; other < setup.sides; other++) if (other !== side) best = Math.max(best, outcome.points(other));
  return outcome.points(side) - best;
}

/**
 * By move, its mean margin over `samples` worlds. `random` deals the worlds. The policy's stream starts again for each
 * playout, from the world's number, so that every move meets the same luck and no playout depends on another.
 */
export function meanMargins(round: Round, samples: number, random: Random, policy: Policy): number[] {
  return withWorkspace(round, ({ sampler, world, playout }) => {
    const side = round.seat & round.setup.sideMask;
    const key = Int32Array.from({ length: 4 }, () => random.int(0x1_0000_0000));
    const stream = new Stream();
    const totals = new Array<number>(round.moveCount).fill(0);
    world.copyFrom(round);
    playout.copyFrom(round);
    const choosers = policy(playout, stream);
    for (let sample = 0; sample < samples; sample++) {
      sampler.redeal(world, random);
      if (world.canDraw) playout.order.set(world.order);
      for (let index = 0; index < totals.length; index++) {
        playout.rewindTo(world);
        stream.start(key, sample, 0, Purpose.Seats);
        playout.lay(world.moves[index]);
        playOut(playout, choosers);
        totals[index] += margin(playout, side);
      }
    }
    return totals.map((total) => total / samples);
  });
}
