import { tilesOf } from '../../../dist/src/core/engine/hands.js';
import { Sampler } from '../../../dist/src/core/search/sampler.js';
import { copyOf, otherSeats, streamOf } from './positions.js';

export const handsOf = (round) => otherSeats(round).map((seat) => tilesOf(round.hands, seat));

export function guesser(round, limits, seed = 1) {
  const sampler = new Sampler(round.setup, limits);
  const guess = copyOf(round);
  const random = streamOf(seed);
  sampler.observe(round);
  return () => (sampler.redeal(guess, random), guess);
}
