import { shown } from '../../core/text/errors.js';
import type { Identity } from '../../node/store/checkpoint-file.js';
import type { Rewrite } from '../../node/store/log-rewrite.js';

export interface Size {
  readonly entrants: number;
  /** For each fixture. */
  readonly games: number;
}

export interface Growth extends Pick<Rewrite, 'renumber'> {
  /** By saved fixture, its place now, unless it is dropped. */
  readonly places: readonly (number | undefined)[];
}

/** A study of one batch, which can take over the games of a smaller run of its own. */
export interface Growable extends Pick<Rewrite, 'order'> {
  /** From a saved run of that size, of whose entrants the first `kept` go on. */
  growthFrom(size: Size, kept: number): Growth;
  /** The most games that any of its fixtures has played, and how many entrants have played that many in all of theirs. */
  playedOf(size: Size, tallies: readonly unknown[]): Size;
}

export function labelsIn(identity: Identity): string[] {
  return Object.keys(identity)
    .filter((name) => /^entrant \d+'s label$/.test(name))
    .map((name) => identity[name]);
}

export function sizeOf(identity: Identity): Size {
  return { entrants: labelsIn(identity).length, games: Number(identity.games ?? 0) };
}

/** The number, from 1, of the entrant that a fact is about, or 0. */
export function entrantOf(fact: string): number {
  return Number(/\bentrant (\d+)/.exec(fact)?.[1] ?? 0);
}

/** A line for each saved entrant that is not in its place. It says more than all the facts that shift with it. */
export function misplacedEntrants(saved: Identity, now: Identity): string[] {
  const labels = labelsIn(now);
  return labelsIn(saved).flatMap((label, index) => {
    const place = labels.indexOf(label);
    if (place === index) return [];
    return `${shown(label)} was entrant ${index + 1}, and is now ${place < 0 ? 'left out' : `entrant ${place + 1}`}`;
  });
}

/** What to do about the facts of a tournament's entrants that have `changed`. */
export function entrantsHint(saved: Identity, now: Identity, changed: readonly string[]): string {
  const labels = labelsIn(saved);
  const newcomers = labelsIn(now).slice(labels.length);
  if (changed.every((name) => name.endsWith("'s label"))) {
    return labels.some((label) => newcomers.includes(label)) ? 'A new entrant needs a label of its own.' : '';
  }
  return misplacedEntrants(saved, now).length > 0
    ? `A tournament keeps its entrants in their order (${labels.map((label) => shown(label)).join(', ')}), and takes new ones at the end.`
    : 'To rate a new version, put the old one back, and add the new one at the end as another entrant.';
}
