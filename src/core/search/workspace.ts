import type { Random } from '../engine/random.js';
import { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { PlayoutLuck } from '../engine/playout-luck.js';
import { Sampler } from './sampler.js';

/** The buffers of one search in plain code. */
export interface Workspace {
  readonly sampler: Sampler;
  /** A guess at the position searched. */
  readonly world: Round;
  /** That guess, being played out. */
  readonly playout: Round;
  readonly luck: PlayoutLuck;
  /** Guesses that wait to be read. */
  readonly drawn: Round[];
}

const idle = new WeakMap<Setup, Workspace[]>();

function newWorkspace(setup: Setup): Workspace {
  const playout = new Round(setup);
  return { sampler: new Sampler(setup), world: new Round(setup), playout, luck: new PlayoutLuck(playout), drawn: [] };
}

/** Lends a workspace. A policy may itself search, so several can be out at once. */
export function withWorkspace<T>(setup: Setup, search: (workspace: Workspace) => T): T {
  let spare = idle.get(setup);
  if (spare === undefined) idle.set(setup, (spare = []));
  const workspace = spare.pop() ?? newWorkspace(setup);
  const found = search(workspace);
  spare.push(workspace);
  return found;
}

/** A new round, like `round` in all that the seat to move knows, with the hidden tiles guessed. */
export function sampleRound(round: Round, random: Random, odds?: Float64Array): Round {
  const guess = new Round(round.setup);
  guess.copyFrom(round);
  withWorkspace(round.setup, ({ sampler }) => {
    sampler.observe(round, odds);
    sampler.redeal(guess, random);
  });
  return guess;
}
