import { match, tune } from '../dist/src/index.js';
import { Checkpoints } from '../dist/src/node/store/checkpoints.js';
import { newFolder, repeated, report } from './measure.js';

const RUNS = {
  match: (options) => match({ entrants: ['pip-dump', 'random'], games: 1_000_000, ...options }),
  tune: (options) => tune({ entrants: 'heuristic', against: 'pip-dump', budget: 200_000, ...options }),
};

/**
 * The percentage of a run's time by the clock in which it was saving. Two runs differ by more than that from noise
 * alone. It errs high, since play goes on while a save waits for the disk.
 */
async function savingShare(run) {
  const { record, save } = Checkpoints.prototype;
  let spent = 0;
  Checkpoints.prototype.record = function (...args) {
    const began = performance.now();
    record.apply(this, args);
    spent += performance.now() - began;
  };
  Checkpoints.prototype.save = async function () {
    const began = performance.now();
    await save.call(this);
    spent += performance.now() - began;
  };
  const began = performance.now();
  await run({ workers: 1, out: newFolder() });
  Object.assign(Checkpoints.prototype, { record, save });
  return (100 * spent) / (performance.now() - began);
}

export async function checkpoints() {
  for (const [name, run] of Object.entries(RUNS)) {
    const { share } = await repeated(async () => ({ share: await savingShare(run) }));
    report(`${name}: % of the time by the clock spent saving`, share, 'goal under 3');
  }
}
