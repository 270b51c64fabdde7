import { Beat, Step, type Pulse } from '../../core/engine/pulse.js';
import type { Chunk, Fault } from '../../core/chunks/batch.js';
import { numberOfGame, Seating } from '../../core/chunks/seating.js';
import { filesIn, loadingFault, unplacedFault, type Job } from './job.js';

/** The game in play, and the entrant whose code was last called. */
export function locate({ batch }: Chunk, pulse: Pulse): Omit<Fault, 'what' | 'detail'> {
  const [dealSet, rotation] = [pulse[Beat.DealSet], pulse[Beat.Rotation]];
  const fixture = batch.fixtures[pulse[Beat.Fixture]];
  const seating = new Seating(fixture);
  seating.arrange(dealSet, rotation);
  return {
    fixture: pulse[Beat.Fixture],
    dealSet,
    game: numberOfGame(fixture, dealSet, rotation),
    round: pulse[Beat.Round],
    entrant: seating.entrantOfSide[(pulse[Beat.Call] & 7) % seating.entrantOfSide.length],
  };
}

/** The fault of the bot that was running when the pulse stopped, if any was. `what` is what it did. */
export function faultAt(job: Job, pulse: Pulse, what: string): Fault | undefined {
  const step = pulse[Beat.Call] >> 3;
  if (pulse[Beat.File] >= 0) {
    const when = step === Step.Defaults ? 'in its defaults function' : 'as it loaded';
    return loadingFault(job, filesIn(job)[pulse[Beat.File]], `${what} ${when}.`);
  }
  if ('source' in job || pulse[Beat.Fixture] < 0) return undefined;
  const call = step === Step.Create ? 'create' : step === Step.RoundEnd ? 'onRoundEnd' : 'choose';
  if ('errand' in job) return unplacedFault(`${job.label} ${what} in a playout.`, `It was in ${call}.`);
  return { ...locate(job, pulse), what, detail: `It was in ${call}.` };
}
