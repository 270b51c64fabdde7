// What a player at a real table has tapped in, and where that leaves the round. The player is seat 0.
import type { Rules } from 'capicu/game';

export interface NotedTurn {
  readonly seat: number;
  /** As a record writes it. */
  readonly text: string;
  /** The tile, if the player drew it. */
  readonly drew?: string;
}

/**
 * What one undo takes back: a tile into or out of the hand as dealt, the seat that goes first, a turn, a tile that was
 * tapped in for another, or the pips that each seat was left with.
 */
export type Note =
  | { readonly toggled: string }
  | { readonly first: number }
  | NotedTurn
  | { readonly wrong: string; readonly right: string }
  | { readonly pips: readonly number[] };

export interface Standing {
  readonly hand: readonly string[];
  readonly isDealt: boolean;
  readonly turns: readonly NotedTurn[];
  readonly isOpened: boolean;
  /** Missing until somebody is said to go first. */
  readonly toMove?: number;
  /** By seat. */
  readonly sizes: readonly number[];
  readonly boneyard: number;
  readonly canDraw: boolean;
  /** The tiles that are neither in the hand nor laid. */
  readonly unseen: readonly string[];
  /** Whether a seat is out, or all have passed. */
  readonly isOver: boolean;
  /** By seat, once they have been counted. */
  readonly pips?: readonly number[];
}

export function wholeSet(maxPip: number): string[] {
  const numbers = Array.from({ length: maxPip + 1 }, (_, low) => maxPip - low);
  return numbers.flatMap((high) => numbers.filter((low) => low <= high).map((low) => `${high}-${low}`));
}

export function standingOf(notes: readonly Note[], rules: Rules): Standing {
  const { players, 'hand-size': handSize } = rules;
  const set = wholeSet(rules['max-pip']);
  const [hand, laid, turns] = [new Set<string>(), new Set<string>(), [] as NotedTurn[]];
  const sizes = new Array<number>(players).fill(handSize);
  let boneyard = set.length - players * handSize;
  let toMove: number | undefined;
  let pips: readonly number[] | undefined;
  let passes = 0;
  for (const note of notes) {
    if ('toggled' in note) {
      if (!hand.delete(note.toggled)) hand.add(note.toggled);
      continue;
    }
    if ('first' in note) {
      toMove = note.first;
      continue;
    }
    if ('wrong' in note) {
      hand.delete(note.wrong);
      hand.add(note.right);
      // Other tiles are now unseen.
      pips = undefined;
      continue;
    }
    if ('pips' in note) {
      pips = note.pips;
      continue;
    }
    const { seat, text, drew } = note;
    turns.push(note);
    passes = text === 'pass' ? passes + 1 : 0;
    toMove = (seat + 1) % players;
    if (text === 'draw') {
      if (drew) hand.add(drew);
      sizes[seat]++;
      boneyard--;
      // A draw keeps the turn, unless it is for the first double and misses.
      if (laid.size > 0 || (drew && new Set(drew.split('-')).size === 1)) toMove = seat;
    } else if (text !== 'pass') {
      const [tile] = text.split('@');
      hand.delete(tile);
      laid.add(tile);
      sizes[seat]--;
    }
  }
  return {
    ...{ hand: [...hand], turns, toMove, sizes, boneyard, pips },
    isDealt: turns.length > 0 || hand.size === handSize,
    isOpened: laid.size > 0,
    canDraw: rules.draw !== 'none' && boneyard > rules.reserve,
    unseen: set.filter((tile) => !hand.has(tile) && !laid.has(tile)),
    isOver: sizes.includes(0) || passes === players,
  };
}

export function seatLabels({ players, teams }: Rules): string[] {
  if (players === 2) return ['You', 'Opponent'];
  if (teams) return ['You', 'Next', 'Partner', 'Previous'];
  const labels = Array.from({ length: players }, (_, seat) => `Seat ${seat}`);
  return labels.with(0, 'You').with(1, 'Next').with(-1, 'Previous');
}
