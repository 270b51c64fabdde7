import type { Batch } from '../../core/chunks/batch.js';
import type { Signature } from '../../node/chunks/signature.js';
import type { Tally } from '../../core/chunks/tally.js';
import type { Standing } from '../../node/store/checkpoint-file.js';

/** What a run saved of one fixture of a batch. */
export interface SavedPlay {
  readonly batch: Batch;
  readonly tally: Tally;
  readonly standing: Standing;
  readonly place: number;
}

export function savedSignature({ standing, place }: SavedPlay): Signature | undefined {
  return standing.signatures?.[place] ?? undefined;
}
