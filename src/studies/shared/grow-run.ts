import { fieldsOf, type Checkpoint, type Identity } from '../../node/store/checkpoint-file.js';
import type { RunFolder } from '../../node/store/folder.js';
import { rewriteLogs } from '../../node/store/log-rewrite.js';
import { entrantOf, sizeOf, type Growable } from './growth.js';
import { changedFacts } from './identity.js';
import { MANIFEST } from './manifest.js';

/**
 * The facts of a saved run that still bind. A bot that fails would otherwise block its tournament for good, so after
 * a failure the games not yet played may be called off, and an entrant that has not caught up changed or left out.
 */
export function bindingFacts(
  folder: RunFolder,
  { identity, latest }: Checkpoint,
  now: Identity,
  plan: Growable,
): Identity {
  const changed = changedFacts(identity, now);
  const isAlike = changed.every((name) => name === 'games' || entrantOf(name) > 0);
  if (!latest || !isAlike || fieldsOf(folder.read(MANIFEST)).status !== 'failed') return identity;
  const { entrants, games } = plan.playedOf(sizeOf(identity), latest.tallies);
  const withdrawn = changed.map(entrantOf).filter((entrant) => entrant > entrants);
  const facts = Object.entries(identity).filter(([name]) => entrantOf(name) < Math.min(...withdrawn));
  return { ...Object.fromEntries(facts), games: String(games) };
}

interface Change {
  readonly identity: Identity;
  readonly growable: Growable;
  /** How many of the saved entrants go on. */
  readonly kept: number;
  /** Called once the new logs are written, just before they count. */
  readonly beforeCommit: () => void;
  readonly signal?: AbortSignal;
}

/** Makes a saved run's checkpoint and logs into those of a run of another size. */
export function growRun(folder: RunFolder, from: Checkpoint, change: Change): Promise<Checkpoint> {
  const { identity, growable, kept, beforeCommit, signal } = change;
  const { places, renumber } = growable.growthFrom(sizeOf(from.identity), kept);
  const tallies: unknown[] = [];
  places.forEach((place, fixture) => {
    if (place !== undefined) tallies[place] = from.latest?.tallies[fixture];
  });
  const latest = from.latest && { tallies };
  const isOutOfStep = from.lateFrom !== undefined || sizeOf(identity).entrants > kept;
  const next = (lengths: Checkpoint['lengths']): Checkpoint => {
    beforeCommit();
    return { ...from, identity, lengths, latest, lateFrom: isOutOfStep ? lengths : undefined };
  };
  return rewriteLogs(folder, from, { renumber, order: (game) => growable.order(game) }, next, signal);
}
