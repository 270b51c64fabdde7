import { Deal } from '../engine/deal.js';
import type { Setup } from '../engine/setup.js';
import { fullSet, tileOf, tileText, type TileCode } from '../engine/tiles.js';
import { RunError, shown } from '../text/errors.js';
import type { StatedRound } from './read.js';

/** `against` names the end by its tile, and `end` by its number. `@12` may be either, and a bare tile has neither. */
export type Laying = { readonly tile: TileCode; readonly against?: TileCode; readonly end?: number };
export type StatedTurn = 'draw' | 'pass' | Laying;

const JOINER = String.raw`[\p{Pd}\u2212|:/]`;
const HALVES = new RegExp(String.raw`^(\d{1,2})\s*${JOINER}\s*(\d{1,2})$`, 'u');
const SPACED_JOINER = new RegExp(String.raw` ?(${JOINER}|@) ?`, 'gu');
const NUMBER = /^(0|[1-9]\d?)$/;
const MOST_SPELLINGS = 10_000;

function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim().toLowerCase() : '';
}

/** Every pair of halves that the text could spell, in a set of any size. */
function spelledHalves(text: string): number[][] {
  const bare = text.replace(/^\[(.*)\]$/s, '$1').trim();
  const joined = HALVES.exec(bare);
  if (joined) return [joined.slice(1).map(Number)];
  return [1, 2]
    .map((cut) => [bare.slice(0, cut), bare.slice(cut)])
    .filter((halves) => halves.every((half) => NUMBER.test(half)))
    .map((halves) => halves.map(Number));
}

function spelledTiles(text: string, maxPip: number): TileCode[] {
  const inSet = spelledHalves(text).filter((halves) => Math.max(...halves) <= maxPip);
  return [...new Set(inSet.map(([a, b]) => tileOf(a, b)))];
}

function parseTile(value: unknown, maxPip: number): TileCode {
  const text = textOf(value);
  const tiles = spelledTiles(text, maxPip);
  if (tiles.length === 1) return tiles[0];
  if (tiles.length > 1)
    throw new RunError(`${shown(value)} could be ${tiles.map(tileText).join(' or ')}. Write which.`);
  if (spelledHalves(text).length > 0) throw new RunError(`${shown(value)} is not in the double-${maxPip} set.`);
  throw new RunError(`${shown(value)} is not a tile. Write one as "6-3".`);
}

function parseTurn(value: unknown, maxPip: number): StatedTurn {
  const text = textOf(value);
  if (text === 'draw' || text === 'pass') return text;
  const [laid, place, ...more] = text.split('@').map((part) => part.trim());
  const isPlace = place === undefined || NUMBER.test(place) || spelledHalves(place).length > 0;
  if (more.length > 0 || !isPlace || spelledHalves(laid).length === 0) {
    throw new RunError(`${shown(value)} is not a turn. Write "6-3", "6-3@6", "6-3@6-6", "draw" or "pass".`);
  }
  const tile = readTile(laid, maxPip);
  if (place === undefined) return { tile };
  const isEnd = NUMBER.test(place) && (place.length === 1 || Number(place) <= maxPip);
  if (isEnd) return { tile, end: Number(place), against: spelledTiles(place, maxPip)[0] };
  return { tile, against: readTile(place, maxPip) };
}

/** Records repeat a few spellings many times over, so `parse` sees each only once for a set. */
function remembering<Meaning>(parse: (value: unknown, maxPip: number) => Meaning): typeof parse {
  const bySet: Map<unknown, Meaning>[] = [];
  return (value, maxPip) => {
    const known = (bySet[maxPip] ??= new Map());
    let meaning = known.get(value);
    if (meaning === undefined) {
      if (known.size >= MOST_SPELLINGS) known.clear();
      known.set(value, (meaning = parse(value, maxPip)));
    }
    return meaning;
  };
}

export const readTile = remembering(parseTile);
export const readTurn = remembering(parseTurn);

/** The tiles or turns of a typed list, each still as it was spelt. */
export function splitTyped(text: string): string[] {
  const closedUp = text.replace(/\s+/g, ' ').replace(SPACED_JOINER, '$1').replaceAll('[ ', '[').replaceAll(' ]', ']');
  return closedUp.split(/[ ,;]|(?<=\])(?=\[)/).filter(Boolean);
}

export function turnText(turn: StatedTurn): string {
  if (typeof turn === 'string') return turn;
  const place = turn.end ?? (turn.against === undefined ? undefined : tileText(turn.against));
  return place === undefined ? tileText(turn.tile) : `${tileText(turn.tile)}@${place}`;
}

/** The round's deal, which must hold the whole set once. Any lot falls on its first seat. */
export function readDeal({ hands, boneyard, firstSeat }: StatedRound, setup: Setup): Deal {
  const { players, maxPip, rules } = setup;
  if (hands.length !== players)
    throw new RunError(`The rules seat ${players} players, but hands lists ${hands.length}.`);
  for (const [seat, { length }] of hands.entries()) {
    if (length !== rules['hand-size']) {
      throw new RunError(`The rules deal ${rules['hand-size']} tiles each, but seat ${seat} has ${length}.`);
    }
  }
  const order = [...hands.flat(), ...boneyard].map((text) => readTile(text, maxPip));
  const missing = new Set(fullSet(maxPip));
  for (const tile of order) {
    if (!missing.delete(tile)) throw new RunError(`${tileText(tile)} is dealt twice.`);
  }
  if (missing.size > 0) {
    throw new RunError(`The deal lacks ${[...missing].map(tileText).join(', ')}. List undealt tiles in the boneyard.`);
  }
  return new Deal(setup).arrange(order, firstSeat);
}
