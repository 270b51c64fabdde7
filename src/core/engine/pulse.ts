/** A few words in which play notes whose code it is about to run, so that another thread can see where it stopped. */
export type Pulse = Int32Array;

export const enum Beat {
  /** `step << 3 | seat`, the step being the round's count of turns or a `Step`. */
  Call,
  Round,
  /** The game's number within its deal set. */
  Rotation,
  DealSet,
  /** The fixture's index, or -1 when no game is in play. */
  Fixture,
  /** The index of the strategy file that is loading, or -1. */
  File,
  Count,
}

/** The calls to a bot that are not for a move. */
export const enum Step {
  Create = -1,
  RoundEnd = -2,
  Load = -3,
  Defaults = -4,
}

/** One that another thread watches needs a `SharedArrayBuffer`, which a page does not have. */
export function newPulse(Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer): Pulse {
  return new Int32Array(new Memory(4 * Beat.Count)).fill(-1);
}
