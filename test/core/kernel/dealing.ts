import { instantiate } from '../../../dist/src/core/kernel/instances.js';
import { LaneSampler } from '../../../dist/src/core/kernel/lane-sampler.js';
import { startKernel } from '../../../dist/src/core/kernel/start.js';
import { Beliefs } from '../../../dist/src/core/knowledge/beliefs.js';
import { copyOf, streamOf } from '../search/positions.js';

let exports;
startKernel((...module) => (exports = instantiate(...module)));
export const lanes = new LaneSampler(exports);

export const tabulated = (oddsOf) => Float64Array.from({ length: 2048 }, (_, at) => oddsOf(at >> 8, at & 255));

export const MILD_ODDS = tabulated((seat, tile) => 1 + ((seat + tile) % 3) / 2);

/** What `describe` says of each of `count` worlds, or nothing if the dealer refuses the position. */
export function dealt(dealer, round, odds, count, seed, describe) {
  if (!dealer.observe(round, odds)) return undefined;
  const [world, random] = [copyOf(round), streamOf(seed)];
  return Array.from({ length: count }, (_, sample) => {
    if (sample % 512 === 0) dealer.deal(Math.min(512, count - sample), random);
    dealer.copyWorld(sample % 512, world);
    return describe(world);
  });
}

export function groupsOf(round) {
  const beliefs = new Beliefs(round.setup);
  beliefs.update(round);
  return beliefs.others.map(({ sizes, groupCount }) => [...sizes.subarray(0, groupCount)]);
}
