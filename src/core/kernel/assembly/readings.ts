// Scores the moves that a seat had at an earlier turn, with its hand in each world dealt. ../../strategy/hindsight.ts asks.
import { all, get, input, isListedAt, maskOf, set } from './lanes';
import { keyWorlds } from './luck';
import { Address, Listed, Slot } from './memory';
import { seatPlayers, takeWeighed } from './players';
import { heldPips, RESULTS, setOut, setOutRound } from './playouts';
import { chooseOpening } from './policies';
import { Input, Reading, Size } from './protocol';
import { handOf } from './rounds';
import { WORLDS } from './sampler';
import { chooseAt } from './turns';

/** A vector for each tile of a hand, the lowest first. */
const TILES = memory.data(28 * 16, 16);

/** The input's own hand is the tiles that the seat has laid since. */
function giveBack(hand: usize): void {
  for (let number = 0; number < 7; number++)
    set(hand + number * 16, v128.or(get(hand + number * 16), all(input(Input.Held + number))));
  set(hand + Slot.Pips, i8x16.add(get(hand + Slot.Pips), all(heldPips())));
}

function listTiles(hand: usize): usize {
  for (let lane = 0; lane < Size.Lanes; lane++) {
    for (let high = 0, at = TILES + lane; high < 7; high++) {
      for (let row = (<i32>load<u8>(hand + high * 16 + lane)) & ((2 << high) - 1); row !== 0; row &= row - 1, at += 16)
        store<u8>(at, (high << 4) | ctz(row));
    }
  }
  return TILES;
}

function writeReading(reading: usize, lane: i32, end: usize): void {
  let moves = 0;
  let made = -1;
  for (let place: usize = Address.Moves; place < end; place += Listed.Length, moves++) {
    if (!isListedAt(place, lane)) break;
    made = select(moves, made, <i32>load<u8>(place + lane, Listed.Move) === input(Input.Moves));
    store<i32>(reading + moves * 4, load<i32>(place + lane * 4, Listed.Scores), Reading.Scores * 4);
  }
  store<i32>(reading, moves, Reading.Moves * 4);
  store<i32>(reading, made, Reading.Made * 4);
}

/** Writes a `Reading` for each of the first `count` worlds. The input's one move is the one that was made. */
export function readWorlds(count: i32): void {
  const seat = input(Input.Seat);
  setOutRound();
  seatPlayers(0);
  keyWorlds(0);
  for (let world = 0; world < count; world += Size.Lanes) {
    setOut(WORLDS + (world / Size.Lanes) * Size.BatchBytes, world);
    giveBack(handOf(seat));
    takeWeighed();
    if (input(Input.IsOpening)) chooseOpening(seat, listTiles(handOf(seat)));
    else chooseAt(seat, maskOf(input(Input.TilesLaid) === 1));
    const end = takeWeighed();
    for (let lane = 0; lane < Size.Lanes; lane++)
      writeReading(RESULTS + (world + lane) * Reading.Length * 4, lane, end);
  }
}
