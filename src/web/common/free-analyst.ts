import { analyst } from '../engine/workers.js';

/** The analyst, rid of any earlier question: nobody waits for that answer, and it would hold up the next. */
export function freeAnalyst(): typeof analyst {
  analyst.stop('Another question was asked.');
  return analyst;
}
