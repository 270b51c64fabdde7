import { Deal } from '../engine/deal.js';
import type { Setup } from '../engine/setup.js';
import { fullSet, tileOf, tileText, type Tile } from '../engine/tiles.js';
import { RunError, shown } from '../text/errors.js';
import type { StatedRound } from './read.js';

/** A tile with no `against` opens the round. */
export type Laying = { readonly tile: Tile; readonly against?: Tile };
export type StatedTurn = 'draw' | 'pass' | Laying;

const TILE = /^\s*(\d{1,2})\s*-\s*(\d{1,2})\s*$/;

function readTile(text: unknown, maxPip: number): Tile {
  const halves = typeof text === 'string' ? TILE.exec(text)?.slice(1).map(Number) : undefined;
  if (!halves) throw new RunError(`${shown(text)} is not a tile. Write one as "6-3".`);
  if (Math.max(...halves) > maxPip) throw new RunError(`${shown(text)} is not in the double-${maxPip} set.`);
  return tileOf(halves[0], halves[1]);
}

export function readTurn(value: unknown, maxPip: number): StatedTurn {
  const text = typeof value === 'string' ? value.trim().toLowerCase() : '';
  if (text === 'draw' || text === 'pass') return text;
  const parts = text.split('@');
  if (parts.length > 2 || !parts.every((part) => TILE.test(part))) {
    throw new RunError(`${shown(value)} is not a turn. Write "6-6" to open, then "6-3@6-6", "draw" or "pass".`);
  }
  const [tile, against] = parts.map((part) => readTile(part, maxPip));
  return { tile, against };
}

export function turnText(turn: StatedTurn): string {
  if (typeof turn === 'string') return turn;
  return turn.against === undefined ? tileText(turn.tile) : `${tileText(turn.tile)}@${tileText(turn.against)}`;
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
