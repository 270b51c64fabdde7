// A trained policy in lanes. A generated routine lists the features of all the lanes' moves, and each lane that has a
// choice then goes through the layers alone.
import { addRows, HIDDEN_BYTES, scoreHidden, ZEROS } from '../../network/assembly/layers';
import { Row } from '../../network/assembly/rows';
import { Image, Most } from '../../network/assembly/shape';
import { get, listedAt } from './lanes';
import { Address, Encoded, Lane, Listed, Slot } from './memory';
import { Routine, Size } from './protocol';

/** The host fills these: by player, its weights, and the table that ../../network/classes.ts has. */
export const NETWORKS = memory.data(Size.MatchSeats * Image.Length, 64);
export const STUCK_CLASSES = memory.data(32 << 8, 16);

/** For as many moves as the largest hand has openings. */
const ENCODED = memory.data(16 * Encoded.Length, 16);
const TILE_ROWS = memory.data((28 + 8) * 2, 16);
/** By lane, the sums of the position's rows, and of one move's. */
const SHARED = memory.data(Size.Lanes * HIDDEN_BYTES, 64);
const HIDDEN = memory.data(Size.Lanes * HIDDEN_BYTES, 64);

function lanesWithMove(place: usize): i32 {
  return i8x16.bitmask(listedAt(place));
}

/** Lists the rows of a lane's tiles, and returns the list's end. */
function listTiles(hand: usize): usize {
  let tiles = 0;
  for (let high = 0; high < 7; high++)
    tiles |= ((<i32>load<u8>(hand + high * 16)) & ((2 << high) - 1)) << ((high * (high + 1)) >> 1);
  let end = TILE_ROWS;
  for (; tiles !== 0; tiles &= tiles - 1, end += 2) store<u16>(end, Row.Tiles + ctz(tiles));
  store<v128>(end, i16x8.splat(<i16>Most.BlankRow));
  return min<usize>(end, TILE_ROWS + Most.TilesListed * 2);
}

function addListed(network: usize, first: usize, end: usize, stride: usize, from: usize, to: usize): void {
  for (let rows = first; rows < end; rows += stride * Most.RowsAtOnce, from = to)
    addRows(network, rows, stride, from, to);
}

function sumPosition(network: usize, seat: i32, lane: i32): void {
  const sums = SHARED + lane * HIDDEN_BYTES;
  const rows = ENCODED + lane * 2;
  addListed(network, rows + Encoded.Position, rows + Encoded.Move, Encoded.Feature, ZEROS, sums);
  addListed(network, TILE_ROWS, listTiles(Lane.Seats + seat * Slot.Length + lane), 2, sums, sums);
}

function sumMove(network: usize, encoded: usize, lane: i32): void {
  const rows = encoded + lane * 2;
  const neighbours = <usize>load<u16>(encoded, Encoded.Neighbours);
  for (let at: usize = 0; at < neighbours * Encoded.Feature; at += Encoded.Feature) {
    const stuck = load<u8>(STUCK_CLASSES + load<u16>(rows + at, Encoded.StuckOdds));
    store<u16>(rows + at, load<u16>(rows + at, Encoded.Move) + stuck, Encoded.Move);
  }
  const end = rows + Encoded.Move + <usize>load<u16>(encoded, Encoded.MoveFeatures) * Encoded.Feature;
  addListed(
    network,
    rows + Encoded.Move,
    end,
    Encoded.Feature,
    SHARED + lane * HIDDEN_BYTES,
    HIDDEN + lane * HIDDEN_BYTES,
  );
}

/** Scores the moves listed from `place` up to `end`. A lane that has run out of moves gets the least score there is. */
export function weighByNetwork(player: i32, seat: i32, place: usize, end: usize): void {
  const network = NETWORKS + player * Image.Length;
  const choosing = v128.any_true(get(Lane.Opens)) ? 0xffff : lanesWithMove(Address.Moves + Listed.Length);
  call_indirect<void>(Routine.Players + player, seat, ENCODED - place * Encoded.PerListedByte, place, end);
  if (place === <usize>Address.Moves)
    for (let lanes = choosing; lanes !== 0; lanes &= lanes - 1) sumPosition(network, seat, ctz(lanes));
  for (let encoded = ENCODED; place < end; place += Listed.Length, encoded += Encoded.Length) {
    const scored = choosing & lanesWithMove(place);
    for (let at = 0; at < 64; at += 16) store<v128>(place + at, i32x4.splat(i32.MIN_VALUE), Listed.Scores);
    for (let lanes = scored; lanes !== 0; lanes &= lanes - 1) sumMove(network, encoded, ctz(lanes));
    for (let lanes = scored; lanes !== 0; lanes &= lanes - 1)
      store<i32>(place + ctz(lanes) * 4, scoreHidden(network, HIDDEN + ctz(lanes) * HIDDEN_BYTES), Listed.Scores);
  }
}
