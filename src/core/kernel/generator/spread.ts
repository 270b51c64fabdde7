// The ends of a layout with spinners, as assembly/spinner-ends.ts keeps them.
import type { Setup } from '../../engine/setup.js';
import { End, Keeps, Spread } from '../assembly/memory.js';
import { load, type Node } from './graph.js';
import { bitOf } from './scene.js';
import { bytes, constant, equal, greater, sizeOf, some, type Value } from './values.js';
import { all, and, or, without } from './vectors.js';

/**
 * A tile counts on one end at most, and a spinner that has opened its ends counts nothing. So four ends count up to
 * 12 + 10 + 8 + 6, and more of them up to 12, six 6s, five 5s and two 4s.
 */
export const mostCount = ({ spinners }: Setup): number => (spinners === 1 ? 36 : 81);

export const slotsOf = ({ spinners }: Setup): number[] => Array.from({ length: 2 + 2 * spinners }, (_, slot) => slot);
export const endAt = (slot: number): Node => load(Spread.Ends + 16 * slot);
export const numberOn = (end: Node): Node => and(end, all(End.Number));
export const isKind = (end: Node, kind: End): Value => equal(bytes(without(end, all(End.Number)), 127), constant(kind));
export const isOnDouble = (end: Node): Value => greater(bytes(end, 127), constant(End.Double - 1));

export const spreadCount = (setup: Setup): Value => bytes(load(Spread.Count, undefined, Keeps.Count), mostCount(setup));
export const showsOneNumber = (): Value => equal(sizeOf(load(Spread.Numbers)), constant(1));
export const showsDouble = (setup: Setup): Value => some(slotsOf(setup).map((slot) => isOnDouble(endAt(slot))));

/** A bit for the number of an end, if it is one of those wanted. */
export function bitIf(end: Node, isWanted?: (end: Node) => Value): Node {
  return isWanted ? and(bitOf(numberOn(end)), isWanted(end).parts[0]) : bitOf(numberOn(end));
}

/** A bit for each number that the wanted ends show, apart from the one that is `covered`. */
export function numbersBeside(covered: Node, setup: Setup, isWanted?: (end: Node) => Value): Node {
  let [once, twice] = [all(0), all(0)];
  for (const bit of slotsOf(setup).map((slot) => bitIf(endAt(slot), isWanted))) {
    [once, twice] = [or(once, bit), or(twice, and(once, bit))];
  }
  return or(twice, without(once, bitIf(covered, isWanted)));
}
