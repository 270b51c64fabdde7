import type { Random } from '../engine/random.js';
import { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { Sampler } from './sampler.js';

/** The buffers of one search. */
export interface Workspace {
  readonly sampler: Sampler;
  /** A guess at the position searched. */
  readonly world: Round;
  /** That guess, being played out. */
  readonly playout: Round;
}

const idle = new WeakMap<Setup, Workspace[]>();

/** Lends a workspace whose sampler has observed `round`. A policy may itself search, so several can be out at once. */
export function withWorkspace<T>(round: Round, search: (workspace: Workspace) => T): T {
  const { setup } = round;
  let spare = idle.get(setup);
  if (spare === undefined) idle.set(setup, (spare = []));
  const workspace = spare.pop() ?? { sampler: new Sampler(setup), world: new Round(setup), playout: new Round(setup) };
  workspace.sampler.observe(round);
  const found = search(workspace);
  spare.push(workspace);
  return found;
}

/** A new round, like `round` in all that the seat to move knows, with the hidden tiles guessed. */
export function sampleRound(round: Round, random: Random): Round {
  const guess = new Round(round.setup);
  guess.copyFrom(round);
  withWorkspace(round, ({ sampler }) => sampler.redeal(guess, random));
  return guess;
}
