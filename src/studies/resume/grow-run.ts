// A match or a tournament may be resumed at another size.
import { GameCount, Moment } from '../../core/chunks/tally.js';
import {
  CHECKPOINT,
  checkpointText,
  type Checkpoint,
  type Identity,
  type Standing,
} from '../../node/store/checkpoint-file.js';
import type { RunFolder } from '../../node/store/folder.js';
import { rewriteLogs } from '../../node/store/log-rewrite.js';
import { entrantOf, sizeOf, type Growable, type Size } from './growth.js';
import { changedFacts } from './identity.js';

/** What becomes of a saved run at the size that is now asked for. */
export interface Resizing {
  /** The saved facts, less those of entrants who are withdrawn. */
  readonly binding: Identity;
  /** The fewest games that it can be given. */
  readonly leastGames: number;
  /** How many of the saved entrants keep their games. */
  readonly kept: number;
  readonly isResized: boolean;
  /** Whether it goes back to where it last finished. */
  readonly goesBack: boolean;
  /** The last batch, as it stands at the new size. */
  readonly latest?: Standing;
}

function playedOf({ identity, latest }: Checkpoint, growable?: Growable): Size {
  const size = sizeOf(identity);
  if (!latest) return { ...size, games: 0 };
  if (growable) return growable.playedOf(size, latest.tallies);
  return { ...size, games: Number((latest as Standing).tallies[0][GameCount.Games * Moment.Length + Moment.Sum]) };
}

/** A bot that fails would otherwise block its tournament for good, so one that has not caught up may change or leave. */
function withoutWithdrawn(identity: Identity, now: Identity, levelEntrants: number): Identity {
  const changed = changedFacts(identity, now);
  if (!changed.every((name) => name === 'games' || entrantOf(name) > 0)) return identity;
  const withdrawn = changed.map(entrantOf).filter((entrant) => entrant > levelEntrants);
  return Object.fromEntries(Object.entries(identity).filter(([name]) => entrantOf(name) < Math.min(...withdrawn)));
}

function rearranged({ tallies, signatures = [] }: Standing, places: readonly (number | undefined)[]): Standing {
  const moved = <Item>(items: readonly Item[]): Item[] => {
    const list: Item[] = [];
    places.forEach((place, fixture) => {
      if (place !== undefined) list[place] = items[fixture];
    });
    return list;
  };
  return { tallies: moved(tallies), signatures: moved(signatures) };
}

export function planResizing(saved: Checkpoint, now: Identity, hasFailed: boolean, growable?: Growable): Resizing {
  const { identity, finished } = saved;
  const [before, after] = [identity, now].map(sizeOf);
  const isAlike = identity['the command'] === now['the command'];
  const played = playedOf(saved, isAlike ? growable : undefined);
  const binding = growable && hasFailed ? withoutWithdrawn(identity, now, played.entrants) : identity;
  // Games that a stopped run played are given up only for the very results that it had finished.
  const canGoBack = finished && (hasFailed ? after.games >= finished.games : after.games === finished.games);
  const back = canGoBack && after.games < played.games ? finished : undefined;
  const kept = Math.min(sizeOf(binding).entrants, back?.entrants ?? Infinity);
  const isResized = after.games !== before.games || after.entrants > kept || kept < before.entrants;
  const standing = (back ?? saved).latest as Standing | undefined;
  const places = isResized && isAlike ? growable?.growthFrom(back ?? before, kept).places : undefined;
  return {
    binding,
    leastGames: back?.games ?? played.games,
    kept,
    isResized,
    goesBack: back !== undefined,
    latest: standing && places ? rearranged(standing, places) : standing,
  };
}

interface Change {
  readonly identity: Identity;
  readonly growable?: Growable;
  /** Called once any new logs are written, just before they count. */
  readonly beforeCommit: () => void;
  readonly signal?: AbortSignal;
}

/** Makes a saved run's checkpoint and logs into those of a run of another size. */
export async function resize(
  folder: RunFolder,
  from: Checkpoint,
  resizing: Resizing,
  change: Change,
): Promise<Checkpoint> {
  const { kept, latest, goesBack } = resizing;
  const { identity, growable, beforeCommit, signal } = change;
  if (!growable) {
    const checkpoint = { ...from, identity, latest, lengths: goesBack ? from.finished!.lengths : from.lengths };
    beforeCommit();
    // It is saved before any log is cut back to it.
    await folder.writeAfterLogs(CHECKPOINT, checkpointText(checkpoint));
    return checkpoint;
  }
  const { renumber } = growable.growthFrom(sizeOf(from.identity), kept);
  const isOutOfStep = from.lateFrom !== undefined || sizeOf(identity).entrants > kept;
  const next = (lengths: Checkpoint['lengths']): Checkpoint => {
    beforeCommit();
    return { ...from, identity, lengths, latest, lateFrom: isOutOfStep ? lengths : undefined };
  };
  return rewriteLogs(folder, from, { renumber, order: (game) => growable.order(game) }, next, signal);
}
