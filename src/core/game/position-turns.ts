import { Lead } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { isDouble, leadRank, tileText, type Move, type TileCode } from '../engine/tiles.js';
import { NamedLayout } from '../engine/transcript.js';
import { readTurn, turnText, type StatedTurn } from '../records/notation.js';
import { layPlaced, placeTile } from '../records/placing.js';
import { InputError } from '../text/errors.js';
import { asInput, type StatedPosition } from './position-input.js';

export interface SeatedTurn {
  /** Counted from 1. */
  readonly number: number;
  readonly seat: number;
  readonly turn: StatedTurn;
  /** A bit for each number that was open before the turn: none before the opening tile. */
  readonly open: number;
  /** Missing for a draw or a pass. */
  readonly move?: Move;
}

type Table = Pick<StatedPosition, 'setup' | 'hand' | 'played'>;

/** A position's turns, each with its seat, and how they show that the round was led. */
export interface History {
  readonly turns: readonly SeatedTurn[];
  readonly lead: Lead;
  /** The tile that had to open from the deal, or -1. */
  readonly bestTile: TileCode;
}

export const FREE_LEAD_HINT = 'If any tile could open this round, give its round, or set lead to free.';

export function seatName(seat: number): string {
  return seat === 0 ? 'you' : `seat ${seat}`;
}

export function ruledOut({ number, turn }: Pick<SeatedTurn, 'number' | 'turn'>, cause: string): InputError {
  return new InputError(`No deal fits turn ${number} (${turnText(turn)}): ${cause}`);
}

export function roundIsOver(turn: number, cause: string): InputError {
  return new InputError(`The round was over at turn ${turn}: ${cause}. Give the turns of the round being played.`);
}

function layOut({ setup, hand, played }: Table, name: string): Omit<SeatedTurn, 'seat'>[] {
  const named = new NamedLayout(setup);
  const laidAt = new Map<TileCode, number>();
  return played.map((value, index) =>
    asInput(`${name}, turn ${index + 1}`, () => {
      const typed = { number: index + 1, turn: readTurn(value, setup.maxPip), open: named.layout.numbers() };
      if (typeof typed.turn === 'string') return typed;
      const { tile } = typed.turn;
      if (laidAt.has(tile)) throw ruledOut(typed, `${tileText(tile)} was laid at turn ${laidAt.get(tile)}.`);
      if (hand.includes(tile)) throw ruledOut(typed, `${tileText(tile)} is in the hand. List only what you hold now.`);
      laidAt.set(tile, typed.number);
      const turn = placeTile(named, typed.turn, played.slice(index + 1));
      return { ...typed, turn, move: layPlaced(named, turn) };
    }),
  );
}

/** Counts back from the player. A draw keeps the turn, unless it is for the first double and misses. */
export function seatTurns(position: Table, name: string): SeatedTurn[] {
  const { players } = position.setup;
  const turns = layOut(position, name);
  let seat = 0;
  let opens = position.hand.some(isDouble);
  return turns
    .reverse()
    .map((made) => {
      if (made.turn !== 'draw' || (made.open === 0 && !opens)) seat = (seat + players - 1) % players;
      opens = typeof made.turn !== 'string';
      return { ...made, seat };
    })
    .reverse();
}

export function findLead(
  { setup, hand, freeLead }: Pick<StatedPosition, 'setup' | 'hand' | 'freeLead'>,
  turns: SeatedTurn[],
): Omit<History, 'turns'> {
  const drawsForDouble = !freeLead && setup.draws && setup.rules['no-double'] === 'draw';
  const opening = turns.find(({ turn }) => turn !== 'draw');
  const [first] = turns;
  if (opening?.turn === 'pass') throw ruledOut(opening, 'nobody passes before the opening tile.');
  if (first?.turn === 'draw' && !drawsForDouble) throw ruledOut(first, 'this round opens with a tile, not a draw.');
  if (freeLead) return { lead: Lead.Free, bestTile: -1 };
  const tile = typeof opening?.turn === 'object' ? opening.turn.tile : hand.toSorted(byRank)[0];
  if (opening && drawsForDouble && !isDouble(tile)) {
    throw ruledOut(opening, `a double must open, even if the seats have to draw for one. ${FREE_LEAD_HINT}`);
  }
  const drawn = first?.turn === 'draw' || (drawsForDouble && !isDouble(tile));
  return drawn ? { lead: Lead.DrawnDouble, bestTile: -1 } : { lead: Lead.BestTile, bestTile: tile };
}

function byRank(a: TileCode, b: TileCode): number {
  return leadRank(b) - leadRank(a);
}

/** Follows the sizes of the hands and the boneyard, which everyone can see, up to any turn that ends the round. */
export function followSizes(setup: Setup, turns: SeatedTurn[]): { sizes: number[]; last?: SeatedTurn } {
  const { players, tileCount, undrawable, rules } = setup;
  const sizes = new Array<number>(players).fill(rules['hand-size']);
  let drawable = tileCount - players * rules['hand-size'] - undrawable;
  let passes = 0;
  for (const made of turns) {
    const { seat, turn } = made;
    passes = turn === 'pass' ? passes + 1 : 0;
    if (turn === 'draw') {
      if (drawable-- <= 0) throw ruledOut(made, 'no tile can be drawn. Write "pass", or check the rules.');
      sizes[seat]++;
    } else if (turn === 'pass') {
      if (drawable > 0) throw ruledOut(made, 'a player must draw before passing. Write "draw" for each tile drawn.');
      if (passes === players) return { sizes, last: made };
    } else if (--sizes[seat] === 0) {
      return { sizes, last: made };
    }
  }
  return { sizes };
}

function checkSizes({ setup, hand }: StatedPosition, turns: SeatedTurn[]): void {
  const { sizes, last } = followSizes(setup, turns);
  if (last)
    throw roundIsOver(last.number, last.turn === 'pass' ? 'every seat had passed' : `${seatName(last.seat)} went out`);
  if (sizes[0] === hand.length) return;
  const own = turns.filter(({ seat }) => seat === 0).map(({ number, turn }) => `${number} (${turnText(turn)})`);
  const yours = own.length > 0 ? `Counting back, your turns were ${own.join(', ')}.` : 'You have had no turn yet.';
  throw new InputError(
    `The hand should have ${sizes[0]} of the tiles, and lists ${hand.length}. ${yours} ` +
      'List what you hold now, and every turn, with each pass and draw.',
  );
}

/** Checks all that the table shows, whatever the hidden tiles are. */
export function readHistory(position: StatedPosition): History {
  const turns = seatTurns(position, 'played');
  const lead = findLead(position, turns);
  checkSizes(position, turns);
  return { turns, ...lead };
}
